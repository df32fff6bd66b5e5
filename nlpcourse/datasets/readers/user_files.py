"""The public readers of a user's files: as text, documents, labelled messages or links."""

import re
from pathlib import Path
from typing import Any

import pandas as pd

from nlpcourse.core.i18n import gettext
from nlpcourse.datasets.collection import Collection
from nlpcourse.datasets.readers.file_selection import read_pages_or_table
from nlpcourse.datasets.readers.headers import Column, normalise_name
from nlpcourse.datasets.readers.html_pages import Page
from nlpcourse.datasets.readers.links import resolve_links
from nlpcourse.datasets.readers.page_labels import label_pages
from nlpcourse.datasets.readers.sources import is_directory_or_zip, list_files
from nlpcourse.datasets.readers.whitespace import split_lines
from nlpcourse.text.files import FilePath

_CONTAINER_SUFFIXES = (".xlsx", ".pdf", ".docx", ".ipynb")  # their text must be extracted
_INTEGRAL_FLOAT_PATTERN = re.compile(r"^(-?\d+)([.,]00?|\.?0*e\+00)$")  # such as 1.0 or 1,00


def read_text(path: FilePath, encoding: str | None = None, **columns: Any) -> str:
    """Return the text file at `path` verbatim, or else all the documents there as one string.

    Args:
        path: A file, a directory or a zip.
        encoding: The encoding of the text files. By default it is detected.
        **columns: `text`, `id` or `sheet`, as in `read_documents`.
    """
    if columns or is_directory_or_zip(path) or Path(path).suffix.lower() in _CONTAINER_SUFFIXES:
        return "\n".join(read_documents(path, encoding, **columns))
    (file,) = list_files(path)
    return file.read_text(encoding)


def read_lines(
    path: FilePath, encoding: str | None = None, *, text: Column = None, sheet: str | None = None
) -> list[str]:
    """Return the non-empty lines of all the documents at `path`, as a training corpus.

    Args:
        path: A file, a directory or a zip.
        encoding: The encoding of the text files. By default it is detected.
        text: The heading or index, from 0, of a table's text column.
        sheet: The name of the sheet to read from an xlsx workbook.
    """
    return split_lines(_get_documents(read_pages_or_table(path, encoding, sheet, text=text)))


def read_documents(
    path: FilePath,
    encoding: str | None = None,
    *,
    text: Column = None,
    id: Column = None,
    sheet: str | None = None,
) -> pd.Series:
    """Return the texts at `path` by id: the pages of a directory or zip, or the rows of a table.

    A page's id is its relative path, such as "notes/cats.md". Rows with no id column count from 0.

    Args:
        path: A file, a directory or a zip.
        encoding: The encoding of the text files. By default it is detected.
        text: The heading or index, from 0, of a table's text column.
        id: The heading or index of its id column.
        sheet: The name of the sheet to read from an xlsx workbook.
    """
    return _get_documents(read_pages_or_table(path, encoding, sheet, text=text, id=id))


def read_labelled(
    path: FilePath,
    encoding: str | None = None,
    *,
    text: Column = None,
    label: Column = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """Return the labelled texts at `path` as a table of `text` and lower-case `label`.

    Args:
        path: A table, or a directory or zip. That has a directory of texts for each label, or a
            file for each label with a text on each line.
        encoding: The encoding of the text files. By default it is detected.
        text: The heading or index, from 0, of a table's text column.
        label: The heading or index of its label column. For a directory or zip, an integer
            without `text` is the depth, from 0, of the directories that name the labels.
        sheet: The name of the sheet to read from an xlsx workbook.
    """
    is_directory_level = isinstance(label, int) and text is None and is_directory_or_zip(path)
    label_column = None if is_directory_level else label
    content = read_pages_or_table(path, encoding, sheet, text=text, label=label_column)
    if isinstance(content, dict):
        table = label_pages(content, path, level=label)
    elif is_directory_level:
        raise ValueError(
            gettext(
                "path={path!r} holds a table, so label={label} is a column index. "
                "Pass the index of the text column as well, with text=.",
                path=str(path),
                label=label,
            )
        )
    else:
        table = content
    normalised_labels = {name: _normalise_label(name) for name in table.label.unique()}
    return table.assign(label=table.label.map(normalised_labels)).reset_index(drop=True)


def _normalise_label(label: str) -> str:
    """Remove differences of case and spacing, and write an integer such as "1.0" as "1"."""
    return _INTEGRAL_FLOAT_PATTERN.sub(r"\1", normalise_name(label))


def read_links(
    path: FilePath,
    encoding: str | None = None,
    *,
    source: Column = None,
    target: Column = None,
    sheet: str | None = None,
) -> list[tuple[str, str]]:
    """Return (source, target) pairs: the links between the pages at `path`, or a table's rows.

    Args:
        path: A directory or zip of pages, a table, or an edge list.
        encoding: The encoding of the text files. By default it is detected.
        source: The heading or index, from 0, of a table's source column.
        target: The heading or index of its target column.
        sheet: The name of the sheet to read from an xlsx workbook.
    """
    content = read_pages_or_table(path, encoding, sheet, source=source, target=target)
    if isinstance(content, dict):
        return resolve_links(content)
    return list(zip(content.source, content.target, strict=True))


def read_collection(path: FilePath, encoding: str | None = None, **columns: Any) -> Collection:
    """Return the documents at `path` and the links between them, as a `Collection` to search.

    A page with no title gets its file name as its first line.

    Args:
        path: A file, a directory or a zip.
        encoding: The encoding of the text files. By default it is detected.
        **columns: `text`, `id` or `sheet`, as in `read_documents`.
    """
    if any(value is not None for value in columns.values()):
        return Collection(read_documents(path, encoding, **columns))
    content = read_pages_or_table(path, encoding, text=None, id=None)
    if not isinstance(content, dict):
        return Collection(_get_documents(content))
    documents = {
        name: page.text if page.title else f"{Path(name).stem}\n{page.text}"
        for name, page in content.items()
    }
    return Collection(pd.Series(documents), links=resolve_links(content))


def _get_documents(content: dict[str, Page] | pd.DataFrame) -> pd.Series:
    if isinstance(content, dict):
        return pd.Series({name: page.text for name, page in content.items()})
    if "id" not in content:
        return pd.Series(content.text.tolist())
    duplicate_ids = content.id[content.id.duplicated()]
    if not duplicate_ids.empty:
        file_name, line_number = duplicate_ids.index[0]
        raise ValueError(
            gettext(
                "Line {line_number} of path={path!r} repeats the id {document_id!r}. "
                "Make the ids unique, or select another column with id=.",
                line_number=line_number,
                path=file_name,
                document_id=duplicate_ids.iloc[0],
            )
        )
    return pd.Series(content.text.tolist(), index=content.id.tolist())
