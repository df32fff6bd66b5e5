"""TREC files whose lines have more or fewer fields than the standard format."""

import pytest

from nlpcourse.retrieval import read_judgements, read_run


def test_a_run_may_have_a_trailing_field_but_no_space_in_an_id(tmp_path):
    path = tmp_path / "run"
    path.write_text("1 Q0 a 1 2.5 mine extra")
    assert read_run(path) == {"1": ["a"]}
    path.write_text("1 Q0 my page 1 2.5 mine")
    with pytest.raises(ValueError, match="line 1"):
        read_run(path)


def test_judgements_may_omit_the_iteration_field_only_on_every_line(tmp_path):
    path = tmp_path / "qrels"
    path.write_text("1 184 2 \n1 29 -1")
    assert read_judgements(path) == {"1": {"184": 2, "29": -1}}
    path.write_text("1 0 184 2\n1 0 29")
    with pytest.raises(ValueError, match="line 2"):
        read_judgements(path)
