import math

import numpy as np
import pandas as pd
import pytest

from nlpcourse.extraction import HMM
from tests.support.extraction_examples import EMISSIONS, START, TRANSITIONS


def test_tables_are_aligned_by_state_and_dicts_may_omit_zeros():
    from_dicts = HMM(
        {"b": 1}, {"a": {"a": 1}, "b": {"a": 0.2, "b": 0.8}}, {"b": {"y": 1}, "a": {"x": 1}}
    )
    from_pandas = HMM(
        pd.Series({"b": 1, "a": 0}),
        pd.DataFrame([[0, 1], [0.8, 0.2]], ["a", "b"], ["b", "a"]),
        pd.DataFrame([[1, 0], [0, 1]], ["a", "b"], ["x", "y"]),
    )
    for hmm in (from_dicts, from_pandas):
        assert hmm.viterbi(list("yyx")) == (list("bba"), pytest.approx(math.log(0.16)))
        assert hmm.log_likelihood(list("yxy")) == hmm.log_likelihood(["z"]) == -math.inf
        with pytest.raises(ValueError, match=r"words\[2\]='y'(?!.*<UNK>)"):
            hmm.viterbi(list("yxy"))
        with pytest.raises(ValueError, match=r"words\[1\]='z'.*<UNK>"):
            hmm.posteriors(list("yz"))


@pytest.mark.parametrize(
    ("start", "transitions"),
    [
        ({"H": 0.6, "C": 0.4}, {"C": {"H": 0.4, "C": 0.6}, "H": {"H": 0.7, "C": 0.3}}),
        ({"H": 0.6, "C": 0.4}, {"C": [0.4, 0.6], "H": [0.7, 0.3]}),
        ([0.6, 0.4], {"H": {"H": 0.7, "C": 0.3}, "C": {"H": 0.4, "C": 0.6}}),
    ],
)
def test_lists_follow_order_of_named_states(start, transitions):
    hmm = HMM(start, transitions, EMISSIONS)
    assert hmm.viterbi([0, 1, 0]) == (list("HCH"), pytest.approx(math.log(0.046656)))


@pytest.mark.parametrize(
    ("parameter_name", "table", "message"),
    [
        ("start", [0.6, 0.6], r"start .*1\.2"),
        ("start", [math.nan, 1], "start .*nan"),
        ("start", [0.33, 0.66], r"start .*0\.99.*1 / 3"),
        ("start", [], r"start .*\[\]"),
        ("start", ["1/2", "1/2"], r"start .*\['1/2', '1/2'\]"),
        ("start", np.eye(2), "start .*array"),
        ("transitions", [[0.7, 0.4], [0.3, 0.6]], r"transitions\[0\] .*1\.1"),
        ("transitions", [[1.5, -0.5], [0.4, 0.6]], r"transitions\[0\] .*-0\.5"),
        ("transitions", [[1], [1]], r" 2,.*transitions=\[\[1\], \[1\]\]"),
        ("transitions", {0: [1, 0, 0], 1: [0, 1]}, r" 2,.*transitions=\{0: \[1, 0, 0\]"),
        ("transitions", {0: {2: 1}, 1: {1: 1}}, r"transitions .* 2,.*\[0, 1\]"),
        ("emissions", [[0.5, 0.1], [0.2, 0.8]], r"emissions\[0\] .*0\.6.*<UNK>"),
        ("emissions", [[1], [1], [1]], r"emissions .*\[0, 1\].*\[0, 1, 2\]"),
        ("emissions", [["1/2", "1/2"], [0, 1]], "emissions .*'1/2'"),
        ("emissions", pd.DataFrame(EMISSIONS, columns=["a", "a"]), "emissions .*'a'"),
    ],
)
def test_invalid_table_error_names_parameter_and_value(parameter_name, table, message):
    arguments = {"start": START, "transitions": TRANSITIONS, "emissions": EMISSIONS}
    with pytest.raises(ValueError, match=message):
        HMM(**arguments | {parameter_name: table})
