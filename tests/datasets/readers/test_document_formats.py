"""PDF, Word and notebook files, alone and together with unreadable files."""

import io

import nbformat
import pytest
from matplotlib.figure import Figure
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from nlpcourse import datasets
from tests.support.user_files import make_zip


def make_pdf(text):
    figure, stream = Figure(), io.BytesIO()
    figure.text(0.1, 0.5, text)
    figure.savefig(stream, format="pdf")
    return stream.getvalue()


def make_docx(run_xml):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    body = f"<w:body><w:p><w:r>{run_xml}</w:r></w:p></w:body>"
    return make_zip({"word/document.xml": f'<w:document xmlns:w="{namespace}">{body}</w:document>'})


NOTEBOOK = new_notebook(
    cells=[new_markdown_cell("# 笔记\n[x](../a.pdf)"), new_code_cell("a<b *c*")]
)
READABLE_FILES = {
    "a.pdf": make_pdf("Grey cats\nsleep"),
    "b.DOCX": make_docx("<w:t>图书馆的猫</w:t><w:br/><w:t>a &lt; b</w:t>"),
    "week 1/c.ipynb": nbformat.writes(NOTEBOOK).encode(),
}
EXPECTED_TEXTS = {
    "a.pdf": "Grey cats\nsleep",
    "b.DOCX": "图书馆的猫\na < b",
    "week 1/c.ipynb": "笔记\n\nx\n\na<b *c*",
}
UNREADABLE_FILES = {
    "scan.pdf": make_pdf(""),
    "truncated.pdf": READABLE_FILES["a.pdf"][:200],
    "truncated.docx": READABLE_FILES["b.DOCX"][:50],
    "truncated.ipynb": b'{"cells": [',
    "binary.txt": b"a\0",
    "photo.png": b"",
}


def test_readable_files_load_and_the_others_are_reported(zip_writer, capsys):
    files = READABLE_FILES | UNREADABLE_FILES
    path = zip_writer(files)
    assert datasets.read_documents(path).to_dict() == EXPECTED_TEXTS
    stdout, stderr = capsys.readouterr()
    assert [name for name in files if name in stdout] == list(UNREADABLE_FILES)
    assert "OCR" in stdout
    assert stderr == ""
    assert datasets.read_links(path) == [("week 1/c.ipynb", "a.pdf")]


@pytest.mark.parametrize("name", READABLE_FILES)
def test_a_single_file_is_read_as_text(file_writer, name):
    assert datasets.read_text(file_writer(name, READABLE_FILES[name])) == EXPECTED_TEXTS[name]


@pytest.mark.parametrize("name", UNREADABLE_FILES)
def test_a_single_unreadable_file_raises_with_its_path(file_writer, name):
    with pytest.raises(ValueError, match=f"path='.*{name}'"):
        datasets.read_documents(file_writer(name, UNREADABLE_FILES[name]))
