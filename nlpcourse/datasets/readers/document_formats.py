"""A reader for each format of page. The PDF, Word and notebook libraries load on first use."""

from collections.abc import Callable
from contextlib import closing
from io import BytesIO

from nlpcourse.core.i18n import gettext
from nlpcourse.datasets.readers.html_pages import Page, parse_html
from nlpcourse.datasets.readers.markdown_pages import (
    LEADING_HEADING_SELECTOR,
    parse_markdown,
    split_front_matter,
)
from nlpcourse.datasets.readers.sources import SourceFile, convert_parser_errors, open_zip

_CODE_FENCE = "~" * 20  # longer than any fence inside a cell


def read_page(file: SourceFile, encoding: str | None) -> Page:
    """Read `file`, whose suffix is in `PAGE_SUFFIXES`. An `encoding` of None is detected."""
    return _READERS[file.suffix](file, encoding)


def _read_plain_text(file: SourceFile, encoding: str | None) -> Page:
    return Page("", file.read_text(encoding).strip())


def _read_markdown(file: SourceFile, encoding: str | None) -> Page:
    return parse_markdown(file.read_text(encoding))


def _read_html(file: SourceFile, encoding: str | None) -> Page:
    _, body = split_front_matter(file.read_text(encoding))
    return parse_html(body)


def _read_pdf(file: SourceFile, encoding: str | None) -> Page:
    """Return the text layer of a PDF file. Raise `ValueError` if it has none."""
    import pypdfium2

    data = file.read_bytes()
    with convert_parser_errors(file.path), closing(pypdfium2.PdfDocument(data)) as document:
        text = "\n".join(page.get_textpage().get_text_bounded() for page in document)
    if not text.strip():
        raise ValueError(
            gettext(
                "path={path!r} has no text layer. If it is a scan, run OCR on it first.",
                path=str(file.path),
            )
        )
    # PDFium puts U+0002 where it has joined a word that was hyphenated at the end of a line.
    return Page("", text.replace("\r\n", "\n").replace("\x02", "").strip())


def _read_docx(file: SourceFile, encoding: str | None) -> Page:
    """Return a Word document's text and links. A Heading 1 at the start is its title."""
    import mammoth

    open_zip(file)  # to check the unpacked size
    stream = BytesIO(file.read_bytes())
    with convert_parser_errors(file.path):
        result = mammoth.convert_to_html(stream, convert_image=lambda image: [])
    return parse_html(result.value, LEADING_HEADING_SELECTOR)


def _read_notebook(file: SourceFile, encoding: str | None) -> Page:
    """Return a notebook's Markdown and code, without its outputs."""
    import nbformat

    text = file.read_text(encoding)
    blocks = []
    with convert_parser_errors(file.path):
        # nbformat.reads would also validate the notebook, and log each defect to stderr.
        notebook = nbformat.convert(nbformat.reader.reads(text), to_version=4)
        for cell in notebook.cells:
            fence = "" if cell.cell_type == "markdown" else _CODE_FENCE
            blocks.append(f"{fence}\n{cell.source}\n{fence}")
    return parse_markdown("\n".join(blocks).strip())


_READERS: dict[str, Callable[[SourceFile, str | None], Page]] = {
    ".txt": _read_plain_text,
    "": _read_plain_text,
    ".md": _read_markdown,
    ".markdown": _read_markdown,
    ".html": _read_html,
    ".htm": _read_html,
    ".pdf": _read_pdf,
    ".docx": _read_docx,
    ".ipynb": _read_notebook,
}
PAGE_SUFFIXES = tuple(_READERS)
