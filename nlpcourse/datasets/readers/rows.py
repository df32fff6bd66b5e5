"""Parsers of delimited, JSON and xlsx files. Each gives rows in which every cell is a string."""

import json
import re
import warnings
from collections.abc import Iterator, Sequence
from importlib.util import find_spec, module_from_spec
from io import BytesIO
from typing import Any

from nlpcourse.core.i18n import gettext
from nlpcourse.datasets.readers.sources import SourceFile, convert_parser_errors, open_zip
from nlpcourse.text.files import MAX_FILE_BYTES

Row = tuple[int, list[str]]  # the line number, from 1, and the cells

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", *JSON_SUFFIXES)
MAX_CELL_COUNT = 50_000_000  # including empty cells, which a file need not store
JSON_HEADER_LINE_NUMBER = 0  # the keys are on no line of their own
# A sentinel, which `read_columns` rejects in the columns that it uses.
NON_TEXT_CELL = "<a list, an object or an uncalculated formula>"

_UNCLOSED_QUOTE_PATTERN = re.compile(
    r"""
    " (?<! [^\t\n]" )             # a quotation mark at the start of a cell,
    (?! (?: [^"\t\n]++ | "" )*+   # not followed by text and doubled quotation marks
        " [ ]* (?! [^\t\n] )      # and then a closing one at the end of the cell
    )
    """,
    re.VERBOSE,
)
_JSON_ARRAY_PATTERN = re.compile(r"\s*\[\s*{")


def _load_private_csv_module() -> Any:
    """Return a second instance of the `csv` parser, whose cells may hold a whole book.

    The size limit is global to an instance, and the user's own `csv` module must keep its default.
    """
    spec: Any = find_spec("_csv")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(MAX_FILE_BYTES)
    return module


_csv = _load_private_csv_module()


def iter_delimited_rows(text: str, delimiter: str, file: SourceFile) -> Iterator[Row]:
    """Yield the rows of `text`, the contents of `file`, with cells split at `delimiter`."""
    is_unquoted = delimiter == "\t" and _is_unquoted_tsv(text)
    # StringIO would hold a copy of the text, at four bytes a character, for each delimiter tried.
    lines = (match[0] for match in re.finditer(r".*\n|.+", text))
    reader = _csv.reader(
        lines,
        delimiter=delimiter,
        quoting=_csv.QUOTE_NONE if is_unquoted else _csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    line_number = 1
    try:
        for cells in reader:
            is_multiline = reader.line_num > line_number
            if is_multiline and file.suffix != ".csv" and _has_merged_rows(cells):
                raise _csv.Error
            yield line_number, cells
            line_number = reader.line_num + 1
    except _csv.Error:
        raise ValueError(
            gettext(
                "Line {line_number} of path={path!r} has a quotation mark that is not closed at "
                'the end of its cell. Inside a quoted cell, write each quotation mark twice: "".',
                line_number=line_number,
                path=str(file.path),
            )
        ) from None


def _is_unquoted_tsv(text: str) -> bool:
    """Return whether the quotation marks in `text` are data, and each line is a whole row.

    Spreadsheets quote the cells of a TSV file. Other programs write each row as one raw line.
    """
    if "\t" not in text or not _UNCLOSED_QUOTE_PATTERN.search(text):
        return False
    tab_counts = {line.count("\t") for line in text.split("\n") if "\t" in line or '"' in line}
    return len(tab_counts) == 1


def _has_merged_rows(cells: list[str]) -> bool:
    """Return whether two stray quotation marks have merged TSV rows into one of `cells`.

    Such a cell ends in its own column of a later row.
    """
    return any(
        "\n" in cell and "\t" in cell and cell.rpartition("\n")[2].count("\t") == column_index
        for column_index, cell in enumerate(cells)
    )


def parse_json_rows(text: str, file: SourceFile) -> list[Row]:
    """Return a row of keys and then a row per record of `text`, the contents of `file`.

    `text` is a JSON array of objects, or JSON Lines. Keys are stripped and put in lower case.
    """
    records: list[dict[str, str]] = []
    keys: dict[str, None] = {}  # an ordered set
    try:
        for raw_record in _iter_json_values(text):
            record = {key.strip().lower(): _format_cell(value) for key, value in raw_record.items()}
            records.append(record)
            keys.update(dict.fromkeys(record))
            _check_cell_count(len(records) * len(keys), file)
    except (json.JSONDecodeError, AttributeError, RecursionError) as error:
        # `lineno` is the line of a syntax error in an array, but always 1 in JSON Lines.
        line_number = max(len(records) + 1, getattr(error, "lineno", 0))
        raise ValueError(
            gettext(
                "Line {line_number} of path={path!r} is not one JSON record, such as "
                '{{"text": "Hi"}}. Write one record on each line, or an array of records.',
                line_number=line_number,
                path=str(file.path),
            )
        ) from None
    rows = [[record.get(key, "") for key in keys] for record in records]
    return [(JSON_HEADER_LINE_NUMBER, list(keys)), *enumerate(rows, start=1)]


def _iter_json_values(text: str) -> Iterator[Any]:
    if _JSON_ARRAY_PATTERN.match(text):
        yield from json.loads(text)
    else:
        for line in text.split("\n"):
            yield json.loads(line.strip() or "{}")  # a blank line keeps its line number


def read_sheets(file: SourceFile) -> dict[str, list[Row]]:
    """Return the rows of each visible sheet of the xlsx `file`, by sheet name."""
    import openpyxl  # slow to import, and seldom needed

    archive = open_zip(file)
    sheets: dict[str, list[Row]] = {}
    cell_count = 0
    # openpyxl warns about styles, which are not used.
    with convert_parser_errors(file.path), warnings.catch_warnings(action="ignore"):
        # Libraries set this flag, since they store no result or a false 0 for each formula.
        is_uncalculated = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
        workbook: Any = openpyxl.load_workbook(
            BytesIO(file.read_bytes()), read_only=True, data_only=not is_uncalculated
        )
        for sheet in workbook.worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # some programs write incorrect ones
            for line_number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
                cell_count += len(values)
                if cell_count > MAX_CELL_COUNT:
                    break  # raised below, where it is not reported as a parser's error
                cells = _format_sheet_row(values, is_uncalculated)
                sheets.setdefault(sheet.title, []).append((line_number, cells))
    _check_cell_count(cell_count, file)
    return sheets


def _format_sheet_row(values: Sequence[object], is_uncalculated: bool) -> list[str]:
    from openpyxl.utils.escape import unescape

    # Formatting on one distant column gives every row thousands of trailing empty cells.
    cell_count = len(values)
    while cell_count and values[cell_count - 1] is None:
        cell_count -= 1
    cells = [unescape(_format_cell(value)) for value in values[:cell_count]]
    if is_uncalculated:
        return [NON_TEXT_CELL if cell.startswith("=") else cell for cell in cells]
    return cells


def _format_cell(value: object) -> str:
    """Return a JSON or xlsx value as text: "" for None or NaN, and "1" for 1.0."""
    if isinstance(value, list | dict):
        return NON_TEXT_CELL
    if value is None or value != value:  # only NaN differs from itself
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = str(value).replace("\r\n", "\n")
    return text.encode(errors="replace").decode()  # JSON can hold unpaired surrogates


def _check_cell_count(cell_count: int, file: SourceFile) -> None:
    if cell_count > MAX_CELL_COUNT:
        raise ValueError(
            gettext(
                "path={path!r} is over the limit of {maximum:,} cells, including empty ones. "
                "Copy only the columns that you need into a new file.",
                path=str(file.path),
                maximum=MAX_CELL_COUNT,
            )
        )
