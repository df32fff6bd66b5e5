"""Texts with inline tags, as strings and in files."""

import pytest

from nlpcourse import datasets
from nlpcourse.extraction import tokenize

MARKED_TEXT = "Who: <speaker>Dr Zoë Li</speaker> <li@example.org>\nat <stime>4:30pm</stime>, 3 < 4"


def test_tags_become_bio_and_other_angle_brackets_stay_text():
    (row,) = datasets.tagged(MARKED_TEXT).itertuples()
    assert row.text == "Who: Dr Zoë Li <li@example.org>\nat 4:30pm, 3 < 4"
    assert row.words == tokenize(row.text)
    speaker_tags = ["B-speaker", "I-speaker", "I-speaker"]
    assert row.tags[:16] == ["O", "O", *speaker_tags, *["O"] * 9, "B-stime", "I-stime"]


def test_tag_names_ignore_case_and_keep_their_first_spelling():
    assert datasets.tagged("<PER>a</ PER> <per>b</per>").tags[0] == ["B-PER", "B-PER"]


def test_attributes_selects_among_nested_tags():
    table = datasets.tagged("<s>by <WHO> Li </who></s> <b>", attributes=["who"])
    assert (table.text[0], table.tags[0][:3]) == ("by  Li  <b>", ["O", "B-who", "O"])


@pytest.mark.parametrize(
    ("texts", "attributes", "pattern"),
    [
        (["<a>x</a>", "<a>y"], None, r"texts\[1\].*<a>.*</a>"),
        ({"memo": "x</a>"}, None, r"texts\['memo'\].*</a>.*<a>"),
        (["<a><b>x</b></a>"], None, "<b>.*<a>.*attributes="),
        (["plain"], None, "<speaker>"),
        (["<a>x</a>"], ["b"], "attributes.*'b'"),
        ('<name type="PER">Li</name>', None, '<name type="PER">.*<name>'),
        ("<number>5</number><unit>kg</unit>", None, "'5kg'"),
    ],
)
def test_invalid_markup_raises_with_the_text_and_the_tag(texts, attributes, pattern):
    with pytest.raises(ValueError, match=pattern):
        datasets.tagged(texts, attributes)


def test_invalid_markup_in_a_file_raises_with_the_text_number(file_writer):
    with pytest.raises(ValueError, match=r"text 2 .*'a\.txt'"):
        datasets.read_tagged(file_writer("a.txt", "<a>x</a>\n%%\n<a>y"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_directory_of_windows_files_is_read(tree_writer, encoding):
    content = f"{MARKED_TEXT}\n%% \n{MARKED_TEXT}\n".replace("\n", "\r\n").encode(encoding)
    directory = tree_writer({"a.txt": content, "a.conll": "Li B-PER"})
    assert datasets.read_tagged(directory).equals(datasets.tagged([MARKED_TEXT] * 2))


def test_several_tagged_lines_need_a_separator(file_writer):
    path = file_writer("a.txt", "Only <price>$5</price>\nNow <price>$4</price>\n")
    with pytest.raises(ValueError, match="separator="):
        datasets.read_tagged(path)
    assert datasets.read_tagged(path, separator="\n").text.tolist() == ["Only $5", "Now $4"]
    assert len(datasets.read_tagged(path, separator="%%")) == 1
