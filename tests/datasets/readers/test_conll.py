"""CoNLL files, and splitting of their words into tokens."""

import pytest

from nlpcourse import datasets
from nlpcourse.extraction import spans_of, tokenize

CONLL = "Zoë I-PER\nLi I-PER\n# O\n\n北京 I-LOC\n"


@pytest.mark.parametrize(
    "content",
    [
        CONLL,
        "B-PER\t\tZoe\u0308\nI-PER\t\tLi\nO\t\t#\n\nB-LOC\t\t北京",
        "-DOCSTART- -X- O O\n\nZoë N B-NP B-PER\nLi N I-NP I-PER\n# # O O\n\n\n北京 N B-NP B-LOC",
        "# id = 1\n1\tZoë\tB-PER\t-\n2\tLi\tI-PER\t-\n3\t#\tO\t-\n\n# a b c\n1\t北京\tB-LOC\t-\n",
        "Zoë\tB-PER\t\n Li \tE-PER\t\n#\tO\t\n\t\t\n北京\tS-LOC\t\n",
    ],
)
def test_every_layout_gives_the_same_bio_tags(file_writer, content):
    table = datasets.read_conll(file_writer("a", content))
    assert table.text.tolist() == ["Zoë Li #", "北京"]
    assert table.tags.tolist() == [["B-PER", "I-PER", "O"], ["B-LOC"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_windows_encodings_and_newlines_are_read(file_writer, encoding):
    path = file_writer("a.conll", CONLL.replace("\n", "\r\n").encode(encoding))
    assert datasets.read_conll(path).words.tolist() == [["Zoë", "Li", "#"], ["北京"]]


@pytest.mark.parametrize(
    ("content", "expected_words"),
    [
        ("我 O\n\u3000 O\n京 B-LOC", ["我", "\u3000", "京"]),
        ("我 O\n  O\n京 B-LOC", ["我", " ", "京"]),
        ("我\tO\n \tO\n京\tB-LOC", ["我", " ", "京"]),
        ("# newdoc\nLi B-PER\n# O", ["Li", "#"]),
        ("# TODO\nLi NNP\n# checked\n# #\n#nlp HT", ["Li", "#", "#nlp"]),
    ],
)
def test_space_and_hash_tokens_are_kept_and_comments_skipped(file_writer, content, expected_words):
    assert datasets.read_conll(file_writer("a", content)).words.tolist() == [expected_words]


def test_tags_need_not_be_bio(file_writer):
    path = file_writer("a", "#nlp HT\n北 NN\n京 NN\n# SYM\n")
    assert datasets.read_conll(path).text.tolist() == ["#nlp北京#"]


def test_conll_u_needs_columns_and_skips_multiword_tokens(file_writer):
    path = file_writer("a", "# a b c\n1-2 don't _ _\n1 do do AUX\n2 n't not PART\n")
    with pytest.raises(ValueError, match="columns="):
        datasets.read_conll(path)
    assert datasets.read_conll(path, columns=(1, 3)).tags.tolist() == [["AUX", "PART"]]


def test_two_entity_columns_need_the_columns_argument(file_writer):
    path = file_writer("a", "1\tBank\tB-ORG\tO\n2\tUlm\tI-ORG\tB-LOC\n")
    with pytest.raises(ValueError, match=r"columns=\(1, 2\)"):
        datasets.read_conll(path)
    assert datasets.read_conll(path, (1, 2)).tags[0] == ["B-ORG", "I-ORG"]
    assert datasets.read_conll(file_writer("a", "Ulm B-LOC O")).tags[0] == ["B-LOC"]


@pytest.mark.parametrize(
    ("content", "columns", "pattern"),
    [
        ("", None, "two columns"),
        ('"Li" "B-PER"', None, "'\"B-PER\"'"),
        (CONLL + "New York I-LOC", None, "Line 6 .* 3 columns, not 2"),
        ("word tag\n" + CONLL, None, "'tag'"),
        (CONLL, (0, 2), r"columns=\(0, 2\)"),
    ],
)
def test_an_invalid_file_raises_with_its_cause(file_writer, content, columns, pattern):
    with pytest.raises(ValueError, match=pattern):
        datasets.read_conll(file_writer("a", content), columns)


def test_by_character_splits_words_as_tokenize_does(file_writer):
    path = file_writer("a", "在 O\n北京 B-ORG\n大学 I-ORG\n4:30 B-time\n")
    (row,) = datasets.by_character(datasets.read_conll(path)).itertuples()
    assert row.words == tokenize(row.text)
    assert [span[:3] for span in spans_of(row.tags)] == [("ORG", 1, 5), ("time", 5, 8)]


def test_directory_is_rejected_with_its_path(tmp_path):
    (tmp_path / "corpus").mkdir()
    with pytest.raises(IsADirectoryError, match=r"^path='.*corpus'"):
        datasets.read_conll(tmp_path / "corpus")
