"""The formats of tables, and validation of their rows and cells."""

import csv
import json
import random
import re

import openpyxl
import pytest

from nlpcourse import datasets
from nlpcourse.datasets.readers import rows as row_parsers
from tests.support.user_files import (
    LABELLED_PAGES,
    make_csv,
    make_workbook,
    make_zip,
    read_labelled_rows,
)

HEADER = ["text", "label"]
ROWS = [
    ['Win £5, now; it\'s "free"', "spam"],
    ["NA", "ham"],
    ["two\nlines\twith a tab", "ham"],
    ["007", "not sure"],
]
JSON_LINES = "".join(
    json.dumps({"Label": label, "text": text}) + "\r\n\r\n" for text, label in ROWS
)


def make_irregular_rows():
    """Return ROWS with a title, empty rows, extra columns, and irregular case and spacing."""
    rows = [["My messages"], [], ["", "n", " LABEL ", "Text"]]
    for index, (text, label) in enumerate(ROWS):
        rows.append(["", index, f" {label.title().replace(' ', '  ')}", text])
        rows.append(["", "", "", ""])
    return rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "rows",
    [[HEADER, *ROWS], make_irregular_rows(), [HEADER, ROWS[0], HEADER, *ROWS[1:]]],
    ids=["regular", "irregular", "repeated header"],
)
@pytest.mark.parametrize(
    ("name", "dialect"),
    [
        ("a.csv", {}),
        ("a.CSV", {"delimiter": ";"}),
        ("a.csv", {"quoting": csv.QUOTE_ALL, "lineterminator": "\n"}),
        ("a.tsv", {"delimiter": "\t"}),
        ("a.txt", {"delimiter": "\t"}),
    ],
)
def test_every_dialect_and_encoding_gives_the_same_rows(file_writer, name, dialect, rows, encoding):
    assert read_labelled_rows(file_writer(name, make_csv(rows, **dialect).encode(encoding))) == ROWS


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xlsx", make_workbook(notes=[["Hello"]], data=make_irregular_rows())),
        ("a.jsonl", JSON_LINES),
        ("a.zip", make_zip({"data/a.csv": make_csv([HEADER, *ROWS])})),
    ],
    ids=["xlsx", "jsonl", "zip"],
)
@pytest.mark.usefixtures("pseudo_locale")
def test_every_format_gives_the_same_rows(file_writer, name, content):
    path = file_writer(name, content)
    assert read_labelled_rows(path) == ROWS
    assert datasets.read_documents(path).tolist() == [text for text, _ in ROWS]


@pytest.mark.parametrize(
    "content", ['[\n {"text": "a",\n"label": "b"}]', '{"text":"a","label":"b"}']
)
def test_a_json_file_may_be_an_array_or_json_lines(file_writer, content):
    assert read_labelled_rows(file_writer("a.json", content)) == [["a", "b"]]


def test_an_unquoted_tsv_keeps_its_quotation_marks_and_may_have_no_header(file_writer):
    path = file_writer("messages", 'ham\t"Hello, she said\nspam\tWin, now"\nham\tok, then\n')
    with pytest.raises(ValueError, match=r"\['text', 'label'\].*text=1, label=0"):
        read_labelled_rows(path)
    expected = [['"Hello, she said', "ham"], ['Win, now"', "spam"], ["ok, then", "ham"]]
    assert read_labelled_rows(path, text=1, label=0) == expected


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "评论,标签\n好,1\n"),
        ("a.xlsx", make_workbook(one=[["Review", "Sentiment"], ["好", 1.0]])),
        ("a.jsonl", '{"text": "好", "label": 1}'),
    ],
    ids=["csv", "xlsx", "jsonl"],
)
def test_a_numeric_label_is_the_same_string_in_every_format(file_writer, name, content):
    assert read_labelled_rows(file_writer(name, content)) == [["好", "1"]]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("text,label\ngood,1\nbad,0\nfine,1.0\nawful,0.000e+00", {}),
        ("评论内容;情感\ngood;1\nbad;0\nfine;1,0\nawful;0,00", {}),
        ("id,text,class\n1,good,1\n2,bad,0\n3,fine,1\n4,awful,0", {}),
        ("text,label\ngood,1\nbad,0\nfine,1\nawful,0", {"text": 0, "label": 1}),
    ],
)
def test_number_formats_and_headings_add_no_class(file_writer, content, options):
    expected = [["good", "1"], ["bad", "0"], ["fine", "1"], ["awful", "0"]]
    assert read_labelled_rows(file_writer("a.csv", content), **options) == expected


def test_a_table_gives_documents_lines_and_a_collection(file_writer):
    path = file_writer("a.csv", 'Text;ID\n"one\n\ntwo";007\nthree;x\n')
    assert datasets.read_documents(path).to_dict() == {"007": "one\n\ntwo", "x": "three"}
    assert datasets.read_lines(path) == ["one", "two", "three"]
    assert datasets.read_collection(path).pages == ["007", "x"]


def test_a_duplicate_id_is_rejected(file_writer):
    with pytest.raises(ValueError, match=r"Line 3 .*id '1'"):
        datasets.read_documents(file_writer("a.csv", "id,text\n1,a\n1,b"))


def test_a_row_of_totals_is_not_a_document(zip_writer, capsys):
    path = zip_writer({"a.csv": "id,text,likes\n1,hi,2\n2,,0\n3,bye,3\nTotal,,5"})
    assert datasets.read_documents(path).to_dict() == {"1": "hi", "2": "", "3": "bye"}
    assert "line 5" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "content", "pattern"),
    [
        ("a.csv", "", "empty"),
        ("a.csv", "text,label\n", "no rows"),
        ("a.csv", "text,label\nhi,ham\nhi, you,ham\n", "Line 3 .* 3 cells, not 2"),
        ("a.csv", "label,text\nham,one\ntwo\n", "Line 3 .* 1 cell, not 2"),
        ("a.csv", 'text,label\n"hi,ham\nyou,ham\n', "Line 2 .* quotation"),
        ("a.tsv", 'label\ttext\tn\nham\t"Hi\t1\nspam\tFree\nspam\t55"\t3', "Line 2 .* quotation"),
        ("a.csv", 'text,label\n"a\nb",ham\nyou,\n', "Line 4 .* empty.*'label'"),
        ("a.csv", "id,text,label\n1,a,1\n2,b,0\n3,c,1\nTotal,,2", "Line 5 .* label '2'"),
        ("a.csv", "text,label\na,b\nc,NaN", "Line 3 .*'NaN'.*'label'"),
        ("a.csv", "text,label\na,#DIV/0!", "Line 2 .*'#DIV/0!'.*'label'"),
        ("a.csv", "text,label\n#NAME?,b", r"Line 2 .*'#NAME\?'.*'text'"),
        ("a.jsonl", '{"text": "a", "label": "b"}\n[1]', "Line 2 .* JSON"),
        ("a.jsonl", '{"text": "a", "label": NaN}', "Line 1 .* empty.*'label'"),
        ("a.jsonl", '{"text": ["Win", "cash"], "label": "b"}', "Line 1 .* list.*'text'"),
        ("a.jsonl", '{"text": "a", "label": {"en": "b"}}', "Line 1 .* object.*'label'"),
        ("a.xlsx", make_workbook(one=[HEADER, ["=) nice", "pos"]]), "Line 2 .* formula.*'text'"),
        ("a.xlsx", "text,label", "extension"),
        ("a.xls", "text,label", r"\.csv \.tsv \.xlsx"),
        ("a.zip", "PK", "truncated"),
    ],
    ids=lambda value: "workbook" if isinstance(value, bytes) else None,
)
def test_an_invalid_table_raises_with_its_path_and_cause(file_writer, name, content, pattern):
    path = file_writer(name, content)
    with pytest.raises(ValueError) as error:
        read_labelled_rows(path)
    quoted_path = f"path={str(path)!r}"
    assert quoted_path in str(error.value)
    # The path includes the name of this test, so the pattern must not be matched against it.
    assert re.search(pattern, str(error.value).replace(quoted_path, ""))


def test_formatting_on_a_distant_column_is_ignored(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [HEADER, *ROWS]:
        workbook.active.append(row)
        workbook.active.cell(workbook.active.max_row, 16_384).number_format = "0.00"
    workbook.save(tmp_path / "a.xlsx")
    assert read_labelled_rows(tmp_path / "a.xlsx") == ROWS


def test_empty_cells_count_towards_the_cell_limit(file_writer, monkeypatch):
    monkeypatch.setattr(row_parsers, "MAX_CELL_COUNT", 1000)
    sparse_records = "".join(f'{{"text": "a", "{index}": 1}}\n' for index in range(40))
    wide_workbook = make_workbook(one=[["text", *[None] * 98, "x"]] * 11)
    for path in (file_writer("a.jsonl", sparse_records), file_writer("a.xlsx", wide_workbook)):
        with pytest.raises(ValueError, match="1,000 cells"):
            datasets.read_documents(path)


def test_a_long_cell_does_not_change_the_global_csv_limit(file_writer):
    path = file_writer("a.csv", f"text\n{'a' * 200_000}")
    assert datasets.read_lines(path) == ["a" * 200_000]
    assert csv.field_size_limit() == 131_072  # Python's default


@pytest.mark.slow
@pytest.mark.parametrize("delimiter", ",;\t")
def test_random_tables_round_trip(file_writer, delimiter):
    rng, fragments = random.Random(0), [*'ab ,;\t"\n|猫', "NA", '""', "text"]
    for _ in range(300):
        texts = ("".join(rng.choices(fragments, k=rng.randrange(6))) for _ in range(4))
        rows = [[text.strip(), rng.choice("xy")] for text in texts]
        path = file_writer("a.csv", make_csv([HEADER, *rows], delimiter=delimiter))
        assert read_labelled_rows(path, encoding="utf-8") == rows


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.jsonl", "a.xlsx", "a.zip", "a.md", "a.html"])
def test_a_corrupted_file_is_read_or_raises_with_its_name(file_writer, name):
    valid_content = {
        "a.jsonl": JSON_LINES.encode(),
        "a.xlsx": make_workbook(one=make_irregular_rows()),
        "a.zip": make_zip(LABELLED_PAGES),
        "a.md": b"---\ntitle: [a]\n---\n# Hi [x](y) <b>z</b>",
        "a.html": b"<meta charset=gbk><title>Hi</title><a href='x'>y</a>",
    }.get(name, make_csv(make_irregular_rows(), delimiter="\t").encode())
    rng = random.Random(0)
    for _ in range(150):
        content = bytearray(valid_content)
        for _ in range(rng.randint(1, 3)):
            content[rng.randrange(len(content))] = rng.choice([*b'"\t,\n{', rng.randrange(256)])
        try:
            lines = datasets.read_lines(file_writer(name, bytes(content)))
        except ValueError as error:
            assert name in str(error)
        else:
            assert all(isinstance(line, str) for line in lines)
