"""Selection of the delimiter or the sheet under which a file's table has the requested columns."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from nlpcourse.core.i18n import gettext
from nlpcourse.datasets.readers.headers import (
    Columns,
    Preview,
    find_header,
    get_modal_width,
    has_column_index,
    normalise_name,
)
from nlpcourse.datasets.readers.rows import (
    JSON_SUFFIXES,
    Row,
    iter_delimited_rows,
    parse_json_rows,
    read_sheets,
)
from nlpcourse.datasets.readers.sources import SourceFile

PREVIEW_ROW_COUNT = 20  # the header must be among these, after any title and notes
_COMMENT_PATTERN = re.compile(r"[#%](\s|$)")

_RowFactory = Callable[[], Iterator[Row]]  # each call restarts from the first row


def select_rows(
    file: SourceFile, columns: Columns, sheet: str | None, encoding: str | None
) -> tuple[Iterator[Row], Preview]:
    """Return the non-empty rows of `file`, with stripped cells, and a preview of the first ones.

    Args:
        file: A delimited, JSON or xlsx file.
        columns: The required columns. The delimiter or sheet that best matches them is used.
        sheet: The name of an xlsx sheet, or None to choose one by `columns`.
        encoding: The encoding of a text file, or None to detect it.
    """
    is_workbook = file.suffix == ".xlsx"
    if is_workbook:
        candidates = _list_sheet_candidates(file, sheet)
    else:
        text = file.read_text(encoding)
        if sheet is not None:
            raise ValueError(
                gettext(
                    "path={path!r} is not an xlsx workbook. Remove sheet={sheet!r}.",
                    path=str(file.path),
                    sheet=sheet,
                )
            )
        candidates = _list_text_candidates(text, file, columns)
    previews = {name: _read_preview(iter_rows()) for name, iter_rows in candidates.items()}
    if is_workbook:
        _check_one_matching_sheet(previews, columns, file)
    best = max(previews, key=lambda name: _score_preview(previews[name], columns), default=None)
    # If a parse error left the preview empty, `any` raises that error again.
    if best is None or not (previews[best] or any(candidates[best]())):
        raise ValueError(
            gettext("path={path!r} is empty. Pass a file that has rows.", path=str(file.path))
        )
    return candidates[best](), previews[best]


def _list_sheet_candidates(file: SourceFile, sheet: str | None) -> dict[str, _RowFactory]:
    sheets = read_sheets(file)
    candidates: dict[str, _RowFactory] = {
        name: partial(_clean_rows, rows)
        for name, rows in sheets.items()
        if sheet is None or normalise_name(name) == normalise_name(sheet)
    }
    if sheet is not None and not candidates:
        raise ValueError(
            gettext(
                "path={path!r} has no sheet={sheet!r}. Pass one of {names}.",
                path=str(file.path),
                sheet=sheet,
                names=list(sheets),
            )
        )
    return candidates


def _list_text_candidates(text: str, file: SourceFile, columns: Columns) -> dict[str, _RowFactory]:
    """Return the ways to parse `text`, in order of preference: as JSON, or by each delimiter."""
    is_edge_list = "source" in columns and file.suffix != ".csv"
    if file.suffix in JSON_SUFFIXES:
        return {"json": partial(_clean_rows, parse_json_rows(text, file), is_edge_list)}

    def iter_rows(delimiter: str) -> Iterator[Row]:
        rows = iter_delimited_rows(text, delimiter, file)
        return _clean_rows(_remove_padding(rows) if delimiter == " " else rows, is_edge_list)

    delimiters = [",", ";", "\t", "|"] if file.suffix == ".csv" else ["\t", ",", ";", "|"]
    if is_edge_list:
        delimiters.append(" ")
    return {delimiter: partial(iter_rows, delimiter) for delimiter in delimiters}


def _remove_padding(rows: Iterable[Row]) -> Iterator[Row]:
    """Drop the cells that extra spaces and "->" make in a space-delimited edge list."""
    for line_number, cells in rows:
        yield line_number, [cell for cell in cells if cell not in ("", "->")]


def _clean_rows(rows: Iterable[Row], skip_comments: bool = False) -> Iterator[Row]:
    for line_number, raw_cells in rows:
        cells = [cell.strip() for cell in raw_cells]
        if any(cells) and not (skip_comments and _COMMENT_PATTERN.match(cells[0])):
            yield line_number, cells


def _read_preview(rows: Iterator[Row]) -> Preview:
    preview = []
    with suppress(ValueError):  # a parse error is raised again if this delimiter is selected
        for _, cells in islice(rows, PREVIEW_ROW_COUNT):
            preview.append(cells)
    return preview


def _score_preview(preview: Preview, columns: Columns) -> tuple[int, ...]:
    """Return a sort key: the widest header is best, and then the most rows of equal width."""
    header_index = find_header(preview, columns)
    if header_index is not None:
        return (len(preview[header_index]),)
    width = get_modal_width(preview)
    return 0, width > 1, sum(len(row) == width for row in preview)


def _check_one_matching_sheet(
    previews: dict[str, Preview], columns: Columns, file: SourceFile
) -> None:
    matching_names = [
        name
        for name, preview in previews.items()
        if preview and (has_column_index(columns) or find_header(preview, columns) is not None)
    ]
    if len(matching_names) > 1:
        raise ValueError(
            gettext(
                "Several sheets of path={path!r} match: {names}. "
                "Choose one, as in sheet={example!r}.",
                path=str(file.path),
                names=matching_names,
                example=matching_names[0],
            )
        )
