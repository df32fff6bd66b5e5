"""An invalid argument raises an error that names the parameter or its value."""

import re

import pandas as pd
import pytest

from nlpcourse import datasets, retrieval


@pytest.mark.parametrize(
    ("call", "error_type", "pattern"),
    [
        (lambda: datasets.load("cranfeld"), ValueError, "name.*'cranfield'.*'cranfeld'"),
        (lambda: datasets.speech("Washington"), ValueError, "name='Washington'"),
        (lambda: datasets.hold_out("abc"), TypeError, "items='abc'"),
        (lambda: datasets.hold_out([1, 2], every=1), ValueError, "every.* 2.* 1"),
        (lambda: datasets.parts(pd.DataFrame({"text": ["a"] * 4})), ValueError, r"len\(test\)=0"),
        (lambda: datasets.tagged(pd.DataFrame({"text": ["a"]})), TypeError, "texts.*DataFrame"),
    ],
)
def test_an_invalid_argument_raises(call, error_type, pattern):
    with pytest.raises(error_type, match=pattern):
        call()


@pytest.mark.parametrize(
    "read_path",
    [
        datasets.read_lines,
        datasets.read_collection,
        datasets.read_conll,
        datasets.read_tagged,
        retrieval.read_run,
    ],
)
@pytest.mark.parametrize(
    ("path", "expected_names"), [("Novel", ["Novel", "novel.txt"]), ("essays/a.txt", ["essays"])]
)
def test_a_mistyped_path_names_the_missing_component_and_any_similar_file(
    tmp_path, monkeypatch, read_path, path, expected_names
):
    (tmp_path / "novel.txt").write_text("a")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError, match=re.escape(str(tmp_path))) as error:
        read_path(path)
    assert re.findall("'(.*?)'", str(error.value)) == expected_names
