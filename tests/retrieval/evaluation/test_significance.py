"""The paired randomisation test, against SciPy."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from nlpcourse.retrieval import paired_test


@pytest.mark.parametrize(("query_count", "tolerance"), [(2, 0), (9, 0), (14, 0), (17, 0.015)])
def test_paired_test_matches_scipy(query_count, tolerance):
    first, second = np.random.default_rng(query_count).random((2, query_count)).round(1)
    expected = stats.permutation_test(
        (second - first,), np.mean, permutation_type="samples", n_resamples=np.inf
    )
    actual = paired_test(first, second)
    assert actual.p == pytest.approx(expected.pvalue, abs=tolerance + 1e-12)
    assert actual.difference == pytest.approx(expected.statistic)
    assert actual.explain().result == actual.p


def test_series_are_paired_by_query_id():
    scores = pd.Series({"a": 0.1, "b": 0.5, "c": 0.9})
    result = paired_test(scores, scores[::-1])
    assert (result.wins, result.losses, result.ties, result.p) == (0, 0, 3, 1)
    with pytest.raises(ValueError, match="query='a'"):
        paired_test(scores, scores.rename({"a": "z"}))


def test_p_value_counts_the_observed_permutation():
    assert paired_test(np.zeros(8), np.random.default_rng(1).random(8) * 1e4).p == 2 / 256
    assert 0 < paired_test(np.zeros(200), np.ones(200)).p < 0.001
