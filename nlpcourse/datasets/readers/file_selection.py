"""The choice of what to read at a path: its pages, or its tables."""

import re
from functools import partial

import pandas as pd

from nlpcourse.core.i18n import gettext
from nlpcourse.datasets.readers.document_formats import PAGE_SUFFIXES, read_page
from nlpcourse.datasets.readers.headers import Column, Columns, format_arguments
from nlpcourse.datasets.readers.html_pages import Page
from nlpcourse.datasets.readers.rows import TABLE_SUFFIXES
from nlpcourse.datasets.readers.sources import SourceFile, list_files, read_files
from nlpcourse.datasets.readers.tables import read_columns
from nlpcourse.text.files import FilePath

_DOCUMENTATION_PATTERN = re.compile(
    r"(readme|licen[cs]e|copying|.*metadata|说明)(\..*)?", re.IGNORECASE
)
_UNLABELLED_DIRECTORY_PATTERN = re.compile(r"(^|/)(unsup|unlabell?ed)/", re.IGNORECASE)
_PLAIN_TABLE_SUFFIXES = ("", ".txt", ".tab", ".edges")  # tables only if a table is expected
_LINKLESS_SUFFIXES = ("", ".txt", ".pdf")


def read_pages_or_table(
    path: FilePath, encoding: str | None, sheet: str | None = None, **columns: Column
) -> dict[str, Page] | pd.DataFrame:
    """Read the pages at `path` or, if they cannot supply `columns`, its tables.

    Args:
        path: A file, a directory or a zip.
        encoding: The encoding of the text files, or None to detect it.
        sheet: The name of an xlsx sheet. Passing one selects tables.
        **columns: The roles that the caller needs. A value other than None selects tables.

    Returns:
        The pages by relative path, or one table indexed by (file name, line number).
    """
    files = list_files(path)
    data_files = [file for file in files if not _DOCUMENTATION_PATTERN.fullmatch(file.path.name)]
    data_files = data_files or files
    table_arguments = {
        name: value for name, value in {**columns, "sheet": sheet}.items() if value is not None
    }
    page_files = _filter_by_suffix(data_files, PAGE_SUFFIXES)
    table_files = _filter_by_suffix(data_files, TABLE_SUFFIXES)
    # A single page has neither labels nor links.
    needs_table = len(data_files) == 1 and ("label" in columns or "source" in columns)
    if not table_files and (table_arguments or needs_table):
        table_files = _filter_by_suffix(data_files, _PLAIN_TABLE_SUFFIXES)

    is_table_preferred = bool(table_files) and not _has_required_structure(page_files, columns)
    if page_files and not table_arguments and not is_table_preferred:
        if "label" in columns:
            page_files = _remove_unlabelled(page_files)
        else:
            page_files = _filter_by_suffix(files, PAGE_SUFFIXES)  # among pages, a README is one too
        return read_files(files, page_files, read_page, encoding)

    if not table_files:
        raise ValueError(_describe_missing_files(path, table_arguments))
    if len(table_files) > 1 and not table_arguments:
        raise ValueError(
            gettext(
                "path={path!r} has {table_count:,} tables. To read them all, name a column with "
                "{role}=. To read one, pass the path of that file, unzipped.",
                path=str(path),
                table_count=len(table_files),
                role=min(columns),
            )
        )
    read_table = partial(read_columns, columns=columns, sheet=sheet)
    tables = read_files(files, table_files, read_table, encoding)
    return pd.concat(tables).dropna(axis="columns")  # drops an id that only some tables have


def _filter_by_suffix(files: list[SourceFile], suffixes: tuple[str, ...]) -> list[SourceFile]:
    return [file for file in files if file.suffix in suffixes]


def _has_required_structure(page_files: list[SourceFile], columns: Columns) -> bool:
    """Return whether the pages have directories, if labels are needed, or links, if those are."""
    if "label" in columns:
        return any("/" in file.name for file in page_files)
    if "source" in columns:
        return any(file.suffix not in _LINKLESS_SUFFIXES for file in page_files)
    return True


def _remove_unlabelled(files: list[SourceFile]) -> list[SourceFile]:
    """Drop the files in a directory such as unsup/, unless that would leave none."""
    return [file for file in files if not _UNLABELLED_DIRECTORY_PATTERN.search(file.name)] or files


def _describe_missing_files(path: FilePath, table_arguments: Columns) -> str:
    if table_arguments:
        cause = gettext(
            "There is no table at path={path!r} to apply {arguments} to.",
            path=str(path),
            arguments=format_arguments(table_arguments),
        )
    else:
        cause = gettext("There are no pages or tables at path={path!r}.", path=str(path))
    advice = gettext(
        "Save a table as one of {table_suffixes}, or a page as one of {page_suffixes}.",
        table_suffixes=" ".join(TABLE_SUFFIXES),
        page_suffixes=" ".join(filter(None, PAGE_SUFFIXES)),
    )
    return f"{cause} {advice}"
