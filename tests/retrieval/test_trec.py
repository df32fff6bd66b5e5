"""Reading and writing TREC run and judgement files."""

import pytest

from nlpcourse.retrieval import read_judgements, read_run, write_judgements, write_run

RUN = "1 Q0 猫的页面 1 2.5 mine\n1 Q0 a 2 1 mine\n1 Q0 b 3 1.0 mine\n2 Q0 a 1 -3e-2 mine\n"


@pytest.mark.parametrize(
    "content",
    [
        RUN.encode(),
        RUN.encode("utf-8-sig"),
        RUN.encode("utf-16"),
        RUN.replace(" ", "\t").replace("\n", " \r\n\r\n").encode(),
        "\n".join(["# my run", *RUN.splitlines()[::-1]]).encode(),
        RUN.replace("mine", "mine extra fields").encode(),
    ],
)
def test_read_run_sorts_in_trec_eval_order(tmp_path, content):
    (tmp_path / "run").write_bytes(content)
    assert read_run(tmp_path / "run") == {"1": ["猫的页面", "b", "a"], "2": ["a"]}


def test_files_round_trip(tmp_path):
    write_run(tmp_path / "run", {1: [3, 10, 2], 2: []})
    write_judgements(tmp_path / "qrels", {1: {3: 2.0, 10: 0}})
    assert (tmp_path / "run").read_text().splitlines()[0] == "1 Q0 3 1 3 nlpcourse"
    assert read_run(tmp_path / "run") == {"1": ["3", "10", "2"]}
    assert read_judgements(tmp_path / "qrels") == {"1": {"3": 2, "10": 0}}


def test_column_of_zeros_is_optional(tmp_path):
    (tmp_path / "qrels").write_text("1 a 2\n1 b 0\n")
    assert read_judgements(tmp_path / "qrels") == {"1": {"a": 2, "b": 0}}


@pytest.mark.parametrize(
    ("read_file", "content", "expected_pattern"),
    [
        (read_run, "1 0 a 1", "line 1 .*query Q0 document"),
        (read_run, "\n1 Q0 a 1 nan x", "line 2 "),
        (read_run, "1 Q0 a 1 0,5 x", "'1 Q0 a 1 0,5 x'.*score"),
        (read_run, "1 Q0 a 1 2 x\n1 Q0 a 2 1 x", "document='a'.*query='1'.*line 2 "),
        (read_judgements, RUN, "line 1 .*query 0 document"),
        (read_judgements, "1 0 a 0.5", "'1 0 a 0.5'.*integer"),
        (read_judgements, "1 0 a 1\n1 b 1", "line 2 .*query 0 document"),
    ],
)
def test_malformed_line_is_reported(tmp_path, read_file, content, expected_pattern):
    (tmp_path / "file").write_text(content, encoding="utf-8")
    with pytest.raises(ValueError, match=expected_pattern):
        read_file(tmp_path / "file")


@pytest.mark.parametrize(
    ("write_file", "data", "expected_pattern"),
    [
        (write_run, {1: ["a", "my page"]}, "'my page'"),
        (write_run, {"q": ["a b"]}, "'a b'"),
        (write_run, {"q": ["\udce9"]}, "udce9"),
        (write_run, {"#1": ["a"]}, "query='#1'"),
        (write_judgements, {"q": {"a": 0.5}}, r"grade=0\.5"),
    ],
)
def test_failed_write_keeps_existing_file(tmp_path, write_file, data, expected_pattern):
    path = tmp_path / "file"
    write_run(path, {"q": ["a"]})
    original_content = path.read_bytes()
    with pytest.raises(ValueError, match=expected_pattern):
        write_file(path, data)
    assert path.read_bytes() == original_content
