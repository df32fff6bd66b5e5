"""Detection of a table's header row, and matching of its headings to the requested columns.

A role is the purpose of a column, and the name of the readers' parameter that selects it: "text",
"label", "id", "source" or "target". A preview is the cells of a table's first non-empty rows.
"""

from collections.abc import Mapping
from statistics import mode
from typing import NoReturn

from nlpcourse.core.i18n import gettext
from nlpcourse.datasets.readers.sources import SourceFile
from nlpcourse.datasets.readers.whitespace import normalise_whitespace
from nlpcourse.text import normalise

Column = str | int | None  # a heading, an index from 0, or None for one of DEFAULT_HEADINGS
Columns = Mapping[str, Column]  # by role
Preview = list[list[str]]

# Headings that often name the label, but as often name metadata.
_AMBIGUOUS_LABEL_HEADINGS = ("class", "category", "language", "类别", "分类")
# The headings that are accepted for each role, if no column has the role's own name.
DEFAULT_HEADINGS = {
    "text": (
        *("texts", "message", "sentence", "review", "comment", "content", "body", "document"),
        *("tweet", "sms", "文本", "内容", "正文", "评论", "评论内容", "短信", "消息"),
    ),
    "label": ("labels", "sentiment", "标签", "情感", *_AMBIGUOUS_LABEL_HEADINGS),
    "id": ("ids", "docid", "doc_id", "编号"),
    "source": ("sources", "from", "src", "来源", "起点"),
    "target": ("targets", "to", "dst", "destination", "目标", "终点"),
}
MAX_QUOTED_CELL_LENGTH = 30  # characters, in an error message
_MAX_QUOTED_CELL_COUNT = 12
_MAX_HEADING_LENGTH = 200  # characters compared, since a cell may hold a whole book
_MAX_CATEGORY_COUNT = 10  # distinct values in the preview of a column that could be the label


def normalise_name(name: str) -> str:
    """Return `name`, a heading, sheet name or label, without differences of case or spacing."""
    return normalise_whitespace(normalise(name))


def has_column_index(columns: Columns) -> bool:
    """Return whether any of `columns` is selected by index instead of by heading."""
    return any(isinstance(column, int) for column in columns.values())


def get_modal_width(preview: Preview) -> int:
    """Return the most frequent number of cells in a row of `preview`, or 0 if it is empty."""
    return mode(map(len, preview)) if preview else 0


def format_arguments(columns: Columns) -> str:
    """Format `columns` as keyword arguments.

    >>> format_arguments({"text": "review", "label": 0})
    "text='review', label=0"
    """
    return ", ".join(f"{role}={column!r}" for role, column in columns.items())


def find_header(preview: Preview, columns: Columns) -> int | None:
    """Return the index of the first row of `preview` with headings for all `columns`, or None."""
    if has_column_index(columns):
        return 0 if preview and _has_default_heading(preview[0], columns) else None
    matches_by_row = [
        [_find_heading(row, role, column) for role, column in columns.items()] for row in preview
    ]
    header_index = next(
        (index for index, matches in enumerate(matches_by_row) if all(matches)), None
    )
    if header_index is None or len(columns) > 1 or any(columns.values()):
        return header_index
    # One default heading is weak evidence: a cell such as "text" may be data. It is data if its
    # column has it again in a different row, or if a row of data precedes it.
    match_count = matches_by_row.count(matches_by_row[header_index])
    is_repeated = match_count > preview.count(preview[header_index])
    if is_repeated or _has_data_above(preview, header_index):
        return None
    return header_index


def _has_default_heading(row: list[str], columns: Columns) -> bool:
    """Return whether `row` has a role's default heading at the index selected for that role."""
    return any(column in _find_heading(row, role, column) for role, column in columns.items())


def _has_data_above(preview: Preview, header_index: int) -> bool:
    """Return whether an earlier row is as wide as the header, and over half as full."""
    header = preview[header_index]
    return any(
        len(row) >= len(header) and 2 * sum(map(bool, row)) > sum(map(bool, header))
        for row in preview[:header_index]
    )


def _find_heading(row: list[str], role: str, column: Column) -> list[int]:
    """Return the indices of the cells of `row` that match `column`, or else a default heading."""
    headings = [normalise_name(cell[:_MAX_HEADING_LENGTH]) for cell in row]
    accepted_headings: tuple[str, ...]
    if isinstance(column, str):
        accepted_headings = (normalise_name(column),)
    elif role in headings:
        accepted_headings = (role,)
    else:
        accepted_headings = DEFAULT_HEADINGS[role]
    return [index for index, heading in enumerate(headings) if heading in accepted_headings]


def match_header(preview: Preview, columns: Columns, file: SourceFile) -> dict[str, int]:
    """Return the column index of each role that has a heading. Raise if a role has several.

    Args:
        preview: The header, and the rows that follow it.
        columns: The requested columns, with "text" before "label".
        file: The table's file, for error messages.
    """
    header = preview[0]
    indices: dict[str, int] = {}
    for role, column in columns.items():
        candidates = _find_heading(header, role, column)
        is_default_label = role == "label" and column is None
        if is_default_label and normalise_name(header[candidates[0]]) in _AMBIGUOUS_LABEL_HEADINGS:
            excluded = {*candidates, indices["text"], *_find_heading(header, "id", None)}
            candidates += [index for index in _find_categorical(preview) if index not in excluded]
        if len(candidates) > 1:
            raise ValueError(
                gettext(
                    "Several columns of path={path!r} could be the {role!r} column. "
                    "Pass one of: {arguments}.",
                    path=str(file.path),
                    role=role,
                    arguments="; ".join(f"{role}={header[index]!r}" for index in candidates),
                )
            )
        if candidates:
            indices[role] = candidates[0]
    return indices


def _find_categorical(preview: Preview) -> list[int]:
    """Return the indices of the columns that have a heading and few distinct values."""
    indices = []
    for index, heading in enumerate(preview[0]):
        distinct_cells = {row[index] if index < len(row) else None for row in preview}
        if heading and len(distinct_cells - {heading}) <= _MAX_CATEGORY_COUNT:
            indices.append(index)
    return indices


def infer_indices(preview: Preview, columns: Columns, file: SourceFile) -> dict[str, int]:
    """Return the column indices of an edge list with no header. Raise for any other table.

    Args:
        preview: The first rows of a table in which `find_header` found no header.
        columns: The requested columns.
        file: The table's file, for error messages.
    """
    width = get_modal_width(preview)
    rows = [row for row in preview if len(row) == width]
    if columns == {"source": None, "target": None} and width == 2 and _is_first_row_an_edge(rows):
        return {"source": 0, "target": 1}
    _raise_missing_header(rows, columns, file)


def _is_first_row_an_edge(rows: Preview) -> bool:
    """Return whether the first row has a number, or a node that occurs in a later row."""
    first_row, *later_rows = rows
    return any(cell.isdigit() or any(cell in row for row in later_rows) for cell in first_row)


def _raise_missing_header(rows: Preview, columns: Columns, file: SourceFile) -> NoReturn:
    """Raise an error that suggests arguments for this table, whose `rows` are of equal length."""
    first_row = [cell[:MAX_QUOTED_CELL_LENGTH] for cell in rows[0]]
    cause = gettext(
        "path={path!r} has no row with the headings {headings}. Its first row is {cells}.",
        path=str(file.path),
        headings=[column or role for role, column in columns.items()],
        cells=first_row[:_MAX_QUOTED_CELL_COUNT],
    )
    if len(first_row) < len(columns):
        advice = gettext("Separate its columns with tabs or commas.")
    else:
        ranking = _rank_columns(rows) if "text" in columns else range(len(first_row))
        indices = dict(zip(columns, ranking, strict=False))
        headings = {role: first_row[index] for role, index in indices.items()}
        advice = gettext(
            "If those are headings, pass for example {by_heading}. If not, pass {by_index}.",
            by_heading=format_arguments(headings),
            by_index=format_arguments(indices),
        )
    raise ValueError(f"{cause} {advice}")


def _rank_columns(rows: Preview) -> list[int]:
    """Return the column indices: the probable text first, and then the probable label.

    The text has the most letters. The label has a first cell, and the fewest distinct values.
    """
    cells_by_column = list(zip(*rows, strict=True))
    letter_counts = [sum(map(str.isalpha, "".join(cells))) for cells in cells_by_column]
    text_index = letter_counts.index(max(letter_counts))
    other_indices = [index for index in range(len(cells_by_column)) if index != text_index]
    other_indices.sort(key=lambda index: (not rows[0][index], len(set(cells_by_column[index]))))
    return [text_index, *other_indices]
