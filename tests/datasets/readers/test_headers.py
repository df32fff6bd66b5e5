"""Detection of a table's header. An ambiguous table raises with the arguments that resolve it."""

import pytest

from nlpcourse import datasets
from tests.support.user_files import make_workbook, read_labelled_rows

HEADER = ["text", "label"]


@pytest.mark.parametrize(
    ("name", "content", "pattern", "options"),
    [
        ("a.csv", "v1,v2\nham,hi", r"\['v1', 'v2'\].*text=", {"text": "V2", "label": "v1"}),
        (
            "a.csv",
            "body,message,label\nx,hi,ham",
            "text='body'; text='message'",
            {"text": "message"},
        ),
        (
            "a.xlsx",
            make_workbook(old=[HEADER, ["x", "y"]], new=[HEADER, ["hi", "ham"]]),
            r"\['old', 'new'\].*sheet=",
            {"sheet": "new"},
        ),
    ],
    ids=["unknown headings", "two text columns", "two sheets"],
)
def test_an_ambiguity_is_resolved_by_the_suggested_parameter(
    file_writer, name, content, pattern, options
):
    path = file_writer(name, content)
    with pytest.raises(ValueError, match=pattern):
        read_labelled_rows(path)
    assert read_labelled_rows(path, **options) == [["hi", "ham"]]


@pytest.mark.parametrize(
    ("name", "content", "arguments"),
    [
        ("a.tsv", "ham\tSee you soon\nspam\tWin cash now", "text=1, label=0"),
        ("a.csv", "review,stars,language\nGreat,5,en\nBad,1,en", "label='language'; label='stars'"),
        ("a.csv", "评论,星级,类别\n好,5,书\n差,1,书", "label='类别'; label='星级'"),
    ],
)
def test_an_ambiguous_table_raises_with_suggested_arguments(file_writer, name, content, arguments):
    with pytest.raises(ValueError, match=arguments):
        read_labelled_rows(file_writer(name, content))


def test_suggested_arguments_exclude_empty_columns(zip_writer):
    with pytest.raises(ValueError, match="text='v2', label='v1'"):
        read_labelled_rows(zip_writer({"a.csv": "v1,v2,,\nham,Go on,,\nspam,Free cash,,"}))


def test_a_data_row_with_a_default_heading_is_not_the_header(file_writer):
    rows = "9:00,文本,早上好\n9:01,文本,吃了吗\n"
    path = file_writer("a.csv", f"时间,类型,消息\n{rows}")
    assert datasets.read_lines(path) == ["早上好", "吃了吗"]
    for content in (rows, "时间,类型,留言\n9:00,文本,早上好呀"):
        with pytest.raises(ValueError, match="text=2"):
            datasets.read_lines(file_writer("a.csv", content))


def test_a_single_column_keeps_a_row_that_equals_its_heading(file_writer):
    path = file_writer("a.csv", "text\na;b\ntext\nc;d")
    assert datasets.read_lines(path) == ["a;b", "text", "c;d"]


def test_a_note_of_two_cells_may_precede_the_header(zip_writer):
    rows = [["Author:", "Li"], [], ["id", "text", "likes"], [1, "hi", 2]]
    assert datasets.read_lines(zip_writer({"a.xlsx": make_workbook(one=rows)})) == ["hi"]
    path = zip_writer({"a.csv": "Exported,today\nsource,target\nA,B"})
    assert datasets.read_links(path) == [("A", "B")]


@pytest.mark.parametrize(
    ("content", "headings"),
    [
        ("v1,v2\nham,a\nspam,b\nham,c\nspam,d", {"text": "v2", "label": "v1"}),
        ("情感倾向,微博\n-1,累\n1,好", {"text": "微博", "label": "情感倾向"}),
        ("topic,title,year\nsport,a,2025\nart,b,2026", {"text": "title", "label": "topic"}),
    ],
)
def test_column_indices_do_not_read_unknown_headings_as_data(zip_writer, content, headings):
    path = zip_writer({"a.csv": content})
    with pytest.raises(ValueError, match="text={text!r}, label={label!r}".format(**headings)):
        read_labelled_rows(path, text=1, label=0)
    assert len(read_labelled_rows(path, **headings)) == content.count("\n")


def test_column_indices_do_not_read_unknown_headings_as_a_link(zip_writer):
    with pytest.raises(ValueError, match="source='node1', target='node2'"):
        datasets.read_links(zip_writer({"a.csv": "node1,node2\n1,2\n2,3"}), source=0, target=1)


@pytest.mark.parametrize("labels", ["abb", "abc", "abbcca", "1100"])
def test_column_indices_keep_a_first_row_of_data(zip_writer, labels):
    path = zip_writer({"a.csv": "".join(f"{label},hi\n" for label in labels)})
    assert read_labelled_rows(path, text=1, label=0) == [["hi", label] for label in labels]


@pytest.mark.parametrize(
    ("text", "label"), [(0, None), (0, "label"), (-1, 0), (0, 0), (0, 2)], ids=str
)
def test_invalid_column_indices_raise_with_their_values(file_writer, text, label):
    path = file_writer("a.csv", "hi,ham\nwin,spam")
    with pytest.raises(ValueError, match=f"text={text!r}, label={label!r}"):
        read_labelled_rows(path, text=text, label=label)
