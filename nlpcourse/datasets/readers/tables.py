"""Reading of the requested columns from a table, and validation of their cells."""

from collections.abc import Iterator
from itertools import islice

import pandas as pd

from nlpcourse.core.i18n import N_, gettext, ngettext
from nlpcourse.datasets.readers.headers import (
    MAX_QUOTED_CELL_LENGTH,
    Columns,
    Preview,
    find_header,
    format_arguments,
    get_modal_width,
    has_column_index,
    infer_indices,
    match_header,
)
from nlpcourse.datasets.readers.rows import JSON_HEADER_LINE_NUMBER, NON_TEXT_CELL, Row
from nlpcourse.datasets.readers.sources import SourceFile, print_notice
from nlpcourse.datasets.readers.table_layout import select_rows

_EXCEL_ERRORS = {"#N/A", "#NAME?", "#DIV/0!", "#NULL!", "#NUM!", "#REF!", "#SPILL!", "#VALUE!"}
_NULL_MARKERS = {"nan", "NaN", "NAN", "null", "NULL", "n/a", "N/A", "<NA>", "\\N"}


def read_columns(
    file: SourceFile, encoding: str | None, columns: Columns, sheet: str | None
) -> pd.DataFrame:
    """Read `columns` from the table in `file`, and print which were used.

    Args:
        file: A delimited, JSON or xlsx file.
        encoding: The encoding of a text file, or None to detect it.
        columns: A heading, an index or None for each role. With `id=None`, the id is optional.
        sheet: The name of an xlsx sheet, or None to choose one by `columns`.

    Returns:
        A column of strings for each role that was found, indexed by line number.
    """
    required_columns = {
        role: column for role, column in columns.items() if role != "id" or column is not None
    }
    explicit_indices = _get_explicit_indices(required_columns)
    rows, preview = select_rows(file, required_columns, sheet, encoding)
    header_index = find_header(preview, required_columns)
    if header_index is None:
        header = []
        indices = explicit_indices or infer_indices(preview, required_columns, file)
    else:
        header = preview[header_index]
        rows = islice(rows, header_index + 1, None)
        indices = explicit_indices or match_header(preview[header_index:], columns, file)
    width = len(header) or get_modal_width(preview)
    _check_indices(indices, width, file)

    table = _build_table(rows, header, indices, width, file)
    _check_cells(table, file)
    if "label" in table:
        _check_labels_have_text(table, file)
    if "id" in columns:
        table = _drop_totals_row(table, file)
    if explicit_indices and not header:
        _check_first_row_is_data(table, preview, file)
    used_columns = {role: header[index] if header else index for role, index in indices.items()}
    print_notice(
        ngettext(
            "Read {count:,} row of {name} with {arguments}.",
            "Read {count:,} rows of {name} with {arguments}.",
            len(table),
            name=file.name,
            arguments=format_arguments(used_columns),
        )
    )
    return table


def _get_explicit_indices(columns: Columns) -> dict[str, int]:
    """Return `columns` if all are indices, or {} if none is. Raise for a mixture."""
    indices = {
        role: column for role, column in columns.items() if isinstance(column, int) and column >= 0
    }
    if has_column_index(columns) and len(indices) < len(columns):
        raise ValueError(
            gettext(
                "Cannot select columns with {arguments}. "
                "Pass an index from 0 for all of these parameters, or use only headings.",
                arguments=format_arguments(columns),
            )
        )
    return indices


def _check_indices(indices: dict[str, int], width: int, file: SourceFile) -> None:
    has_duplicates = len(set(indices.values())) < len(indices)
    if has_duplicates or max(indices.values()) >= width:
        raise ValueError(
            gettext(
                "Cannot read {arguments} from path={path!r}, which has columns 0 to {last_index}. "
                "Pass a different one of those columns for each parameter.",
                arguments=format_arguments(indices),
                path=str(file.path),
                last_index=width - 1,
            )
        )


def _build_table(
    rows: Iterator[Row], header: list[str], indices: dict[str, int], width: int, file: SourceFile
) -> pd.DataFrame:
    """Return the cells at `indices` of the data `rows`, indexed by line number."""
    # In a workbook, no delimiter can split a cell, and trailing empty cells are not stored.
    is_workbook = file.suffix == ".xlsx"
    last_index = max(indices.values())
    records = {}
    for line_number, cells in rows:
        if not is_workbook and (len(cells) <= last_index or any(cells[width:])):
            raise ValueError(_describe_row_width(line_number, len(cells), width, file))
        is_repeated_header = width > 1 and cells == header  # as in concatenated files
        if line_number != JSON_HEADER_LINE_NUMBER and not is_repeated_header:
            records[line_number] = [
                cells[index] if index < len(cells) else "" for index in indices.values()
            ]
    if not records:
        raise ValueError(
            gettext(
                "path={path!r} has no rows under its headings. Add at least one row of data.",
                path=str(file.path),
            )
        )
    return pd.DataFrame(list(records.values()), index=list(records), columns=list(indices))


def _describe_row_width(line_number: int, cell_count: int, width: int, file: SourceFile) -> str:
    return ngettext(
        "Line {line_number} of path={path!r} has {count} cell, not {width}. "
        "Put any text that contains a delimiter or a line break in quotation marks.",
        "Line {line_number} of path={path!r} has {count} cells, not {width}. "
        "Put any text that contains a delimiter or a line break in quotation marks.",
        cell_count,
        line_number=line_number,
        path=str(file.path),
        width=width,
    )


def _check_cells(table: pd.DataFrame, file: SourceFile) -> None:
    """Reject error values in any column, empty cells except as text, and null markers as labels."""
    for role, cells in table.items():
        invalid_values = {NON_TEXT_CELL, *_EXCEL_ERRORS}
        if role != "text":
            invalid_values.add("")
        if role == "label":
            invalid_values |= _NULL_MARKERS
        invalid_cells = cells[cells.isin(invalid_values)]
        if not invalid_cells.empty:
            value = invalid_cells.iloc[0]
            raise ValueError(
                gettext(
                    _get_invalid_cell_message(value),
                    line_number=invalid_cells.index[0],
                    path=str(file.path),
                    role=role,
                    value=value,
                )
            )


def _get_invalid_cell_message(value: str) -> str:
    if not value:
        return N_(
            "Line {line_number} of path={path!r} has an empty cell in the {role!r} column. "
            "Fill in that cell, or delete the row."
        )
    if value == NON_TEXT_CELL:
        return N_(
            "Line {line_number} of path={path!r} has a list, an object or an uncalculated formula "
            "in the {role!r} column. Write that cell as plain text."
        )
    return N_(
        "Line {line_number} of path={path!r} has {value!r} in the {role!r} column, which marks "
        "an error or a missing value. Replace it with plain text, or delete the row."
    )


def _check_labels_have_text(table: pd.DataFrame, file: SourceFile) -> None:
    """Reject a third class whose texts are all empty, as when a row of totals adds a label."""
    if table.label.nunique() <= 2:
        return
    labels_with_text = table.label[table.text != ""]
    spurious_labels = table.label[~table.label.isin(labels_with_text)]
    if not spurious_labels.empty:
        raise ValueError(
            gettext(
                "Line {line_number} of path={path!r} has the label {label!r}, but no row with "
                "that label has any text. If it is a row of totals, delete it.",
                line_number=spurious_labels.index[0],
                path=str(file.path),
                label=spurious_labels.iloc[0],
            )
        )


def _drop_totals_row(table: pd.DataFrame, file: SourceFile) -> pd.DataFrame:
    """Drop the last of several documents if it has no text, as a row of totals has none."""
    if len(table) == 1 or table.text.iloc[-1]:
        return table
    print_notice(
        gettext(
            "Skipped line {line_number} of {name}: the last row has no text.",
            line_number=table.index[-1],
            name=file.name,
        )
    )
    return table.iloc[:-1]


def _check_first_row_is_data(table: pd.DataFrame, preview: Preview, file: SourceFile) -> None:
    """Reject a first row that is probably a header, although its headings are not default ones."""
    if _has_word_above_integers(preview) or ("label" in table and _is_first_unique(table.label)):
        headings = {
            str(role): cell[:MAX_QUOTED_CELL_LENGTH] for role, cell in table.iloc[0].items()
        }
        raise ValueError(
            gettext(
                "The first row of path={path!r} looks like headings. "
                "Pass {arguments} or, if that row is data, move it to the end.",
                path=str(file.path),
                arguments=format_arguments(headings),
            )
        )


def _has_word_above_integers(preview: Preview) -> bool:
    """Return whether a column has letters in its first cell, and then two or more integers."""
    for first_cell, *later_cells in zip(*preview, strict=False):
        is_numeric = all(cell.lstrip("-").isdigit() for cell in later_cells)
        if len(later_cells) >= 2 and is_numeric and any(map(str.isalpha, first_cell)):
            return True
    return False


def _is_first_unique(labels: pd.Series) -> bool:
    """Return whether, of three or more classes, only the first row's occurs just once."""
    return labels.nunique() > 2 and labels.drop_duplicates(keep=False).tolist() == [labels.iloc[0]]
