"""Invalid input raises an error that names the parameter and its value."""

import pytest

from nlpcourse.text import files, read_text, words
from nlpcourse.text.tags import spans_of


def test_words_rejects_a_list():
    with pytest.raises(TypeError, match=r"^text .*\['a'\]"):
        words(["a"])


@pytest.mark.parametrize(("tag", "error_type"), [(1, TypeError), ("b-word", ValueError)])
def test_invalid_tag_is_rejected(tag, error_type):
    with pytest.raises(error_type, match=f"tag={tag!r}"):
        spans_of([tag])


@pytest.mark.parametrize(
    ("data", "pattern"),
    [
        (b"ok\n\xff", r"line 2 of path='.*a\.txt' as 'utf-8'"),
        (b"PK\0\0", r"path='.*a\.txt'"),
        (b"a" * 11, r"path='.*a\.txt' has 11 bytes"),
    ],
    ids=["undecodable", "binary", "oversized"],
)
def test_unreadable_file_is_rejected(tmp_path, monkeypatch, data, pattern):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 10)
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(ValueError, match=pattern):
        read_text(tmp_path / "a.txt", encoding="utf-8")


def test_missing_file_error_suggests_a_similar_name(tmp_path):
    (tmp_path / "novel.txt").touch()
    with pytest.raises(FileNotFoundError, match=r"'Novel'.*'novel\.txt'"):
        read_text(tmp_path / "Novel")
