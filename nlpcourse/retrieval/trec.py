"""The run and judgement files that `trec_eval` reads. Ids read from a file are always strings."""

import math
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.retrieval.evaluation.inputs import (
    Judgements,
    Rankings,
    check_judgements,
    to_grades,
    to_ranking,
    to_rankings_by_query,
)
from nlpcourse.text.files import FilePath, read_text

_MAX_QUOTED_LINE_LENGTH = 80  # characters


class _FileFormat(NamedTuple):
    columns: tuple[str, ...]
    value_column: str
    parse_value: Callable[[str], float]
    advice: str
    optional_column: str | None = None


_RUN_FORMAT = _FileFormat(
    ("query", "Q0", "document", "rank", "score", "name"),
    "score",
    float,
    N_("Write “{columns}”, separated by spaces, with a number as the score."),
)
_JUDGEMENT_FORMAT = _FileFormat(
    ("query", "0", "document", "grade"),
    "grade",
    int,
    N_("Write “{columns}”, separated by spaces, with an integer as the grade."),
    optional_column="0",
)


def write_run(path: FilePath, rankings: Rankings, name: str = "nlpcourse") -> None:
    """Write `rankings` as a TREC run, replacing any file at `path`.

    trec_eval sorts by score and breaks ties by id, so the written scores simply count down.

    Args:
        path: The file to write.
        rankings: `{query_id: [document_id]}`, or the table from `search_many`.
        name: The run's name, for the last column.
    """
    rows = []
    for query_id, document_ids in to_rankings_by_query(rankings).items():
        ranking = to_ranking(document_ids)
        for rank, document_id in enumerate(ranking, start=1):
            score = len(ranking) + 1 - rank
            rows.append((query_id, "Q0", document_id, rank, score, name))
    _write_rows(path, rows)


def write_judgements(path: FilePath, judgements: Judgements) -> None:
    """Write `judgements`, `{query_id: {document_id: grade}}`, replacing any file at `path`."""
    check_judgements(judgements)
    rows = []
    for query_id, query_judgements in judgements.items():
        for document_id, grade in to_grades(query_judgements).items():
            if grade != int(grade):
                raise ValueError(
                    gettext(
                        "Cannot write grade={grade} for document {document!r}. "
                        "A TREC file needs integer grades.",
                        grade=grade,
                        document=document_id,
                    )
                )
            rows.append((query_id, 0, document_id, int(grade)))
    _write_rows(path, rows)


def read_run(path: FilePath, encoding: str | None = None) -> dict[str, list[str]]:
    """Read the TREC run at `path` as `{query_id: [document_id]}`, in trec_eval's order.

    That is by descending score, then by descending id. `encoding` is as in `read_text`.
    """
    rankings = {}
    for query_id, scores in _read_values(path, encoding, _RUN_FORMAT).items():
        rankings[query_id] = sorted(sorted(scores, reverse=True), key=scores.get, reverse=True)
    return rankings


def read_judgements(path: FilePath, encoding: str | None = None) -> dict[str, dict[str, int]]:
    """Read the TREC judgements at `path` as `{query_id: {document_id: grade}}`.

    The column of zeros is optional. `encoding` is as in `read_text`.
    """
    return _read_values(path, encoding, _JUDGEMENT_FORMAT)


def _write_rows(path: FilePath, rows: Iterable[Iterable[object]]) -> None:
    # Everything is validated and encoded first, so that an error leaves an existing file intact.
    content = "".join(map(_format_row, rows)).encode()
    Path(path).expanduser().write_bytes(content)


def _format_row(row: Iterable[object]) -> str:
    fields = list(map(str, row))
    line = " ".join(fields)
    if line.startswith("#"):
        raise ValueError(
            gettext(
                "Cannot write query={query!r}: a line that begins with # is a comment. "
                "Rename the query.",
                query=fields[0],
            )
        )
    if line.split() != fields:
        raise ValueError(
            gettext(
                "Cannot write the field {field!r}: whitespace separates the fields of a TREC "
                "file. Use a non-empty id or name without spaces.",
                field=next(field for field in fields if field.split() != [field]),
            )
        )
    return f"{line}\n"


def _read_values(path: FilePath, encoding: str | None, file_format: _FileFormat) -> dict[str, Any]:
    """Return `{query_id: {document_id: value}}`, where the value is a score or a grade."""
    values: dict[str, dict[str, float]] = {}
    columns = list(file_format.columns)
    for line_number, line in enumerate(read_text(path, encoding).split("\n"), start=1):
        fields = line.split()
        if not fields or fields[0].startswith("#"):
            continue
        # The first row decides whether the file has the optional column.
        if not values and file_format.optional_column and len(fields) == len(columns) - 1:
            columns.remove(file_format.optional_column)
        # Fields after a run's name are ignored, unless a space in an id has displaced the rank.
        if "rank" in columns and len(fields) > len(columns) and fields[3].isdigit():
            del fields[len(columns) :]
        value = _parse_value(fields, columns, file_format)
        if math.isnan(value):
            message = gettext(
                "Cannot parse line {line_number} of path={path!r}: {line!r}.",
                line_number=line_number,
                path=str(path),
                line=line.strip()[:_MAX_QUOTED_LINE_LENGTH],
            )
            advice = gettext(file_format.advice, columns=" ".join(columns))
            raise ValueError(f"{message} {advice}")
        query_id, document_id = fields[0], fields[columns.index("document")]
        if document_id in values.setdefault(query_id, {}):
            raise ValueError(
                gettext(
                    "Found document={document!r} twice for query={query!r}, on line "
                    "{line_number} of path={path!r}. Remove one of the two lines.",
                    document=document_id,
                    query=query_id,
                    line_number=line_number,
                    path=str(path),
                )
            )
        values[query_id][document_id] = value
    return values


def _parse_value(fields: list[str], columns: list[str], file_format: _FileFormat) -> float:
    """Return the score or grade in `fields`, or NaN if the row is malformed."""
    if len(fields) != len(columns):
        return math.nan
    try:
        return file_format.parse_value(fields[columns.index(file_format.value_column)])
    except ValueError:
        return math.nan
