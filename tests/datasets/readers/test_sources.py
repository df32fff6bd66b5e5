"""Listing of the files in a directory or a zip, and the limits on their number and size."""

import os
import sys
import zipfile

import pytest

from nlpcourse import datasets
from nlpcourse.datasets.readers import sources
from tests.support.user_files import LABELLED_PAGES, make_zip, read_labelled_rows


def make_zip_with_unflagged_names(files, encoding):
    """Store 图书馆的猫 in `encoding` with no UTF-8 flag, which zipfile cannot write directly."""
    raw_name = "图书馆的猫".encode(encoding)
    placeholder = "Q" * len(raw_name)
    archive = make_zip({name.replace("图书馆的猫", placeholder): files[name] for name in files})
    return archive.replace(placeholder.encode(), raw_name)


@pytest.mark.parametrize("prefix", ["", "my notes/"])
@pytest.mark.parametrize("name_encoding", [None, "gbk", "utf-8"])
def test_a_zip_gives_the_same_result_as_its_directory(file_writer, tmp_path, prefix, name_encoding):
    for name, content in LABELLED_PAGES.items():
        file_writer(f"pages/{name}", content)
    files = {"__MACOSX/._x.txt": "\0"}
    files |= {prefix + name: content for name, content in LABELLED_PAGES.items()}
    if name_encoding:
        path = file_writer("a.zip", make_zip_with_unflagged_names(files, name_encoding))
    else:
        path = file_writer("a.zip", make_zip(files))
    assert read_labelled_rows(path) == [["Win", "spam"], ["Hi", "ham"], ["See you", "ham"]]
    expected = datasets.read_documents(tmp_path / "pages").to_dict()
    assert datasets.read_documents(path).to_dict() == expected
    assert datasets.read_links(path) == [("ham/图书馆的猫.md", "Spam/1.txt")]
    assert datasets.read_text(path) == "Win\nHi\nSee you"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems store file names as Unicode")
def test_gbk_file_names_on_disk_are_decoded(file_writer, tmp_path):
    cat_name, dog_name = "图书馆的猫.md", "邻居家的狗.md"
    links = [(cat_name, dog_name), (dog_name, cat_name)]
    for source, target in links:
        file_writer(os.fsdecode(source.encode("gbk")), f"[x]({target})")
    assert datasets.read_links(tmp_path) == links


def test_hidden_generated_and_unsupported_files_are_skipped(tree_writer):
    kept_names = ["_posts/a.md", "a.md"]
    skipped_names = [".ipynb_checkpoints/a.md", "._a.md", "_sources/a.txt", "a.png", "_site/a.html"]
    directory = tree_writer(dict.fromkeys(skipped_names + kept_names, "cat"))
    assert datasets.read_documents(directory).index.tolist() == kept_names
    assert datasets.read_collection(directory / "a.md").pages == ["a.md"]


def test_too_many_files_are_rejected(tree_writer, monkeypatch):
    monkeypatch.setattr(sources, "MAX_FILE_COUNT", 2)
    with pytest.raises(ValueError, match="limit of 2 files"):
        datasets.read_documents(tree_writer(dict.fromkeys(["a.md", "b.md", "c.md"], "")))


@pytest.mark.parametrize("name", ["a.zip", "a.xlsx"])
def test_an_oversized_archive_is_rejected_before_decompression(tmp_path, monkeypatch, name):
    with zipfile.ZipFile(tmp_path / name, "w") as archive:
        archive.writestr("big.txt", "a")
        archive.getinfo("big.txt").file_size = 10**9
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(ValueError, match="200 MB"):
        datasets.read_documents(tmp_path / name)
