"""Validation and conversion of rankings and relevance judgements."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from nlpcourse.core.i18n import gettext

Rankings = Mapping[Any, Iterable[Any]] | pd.DataFrame  # the DataFrame is from `search_many`
Judgements = Mapping[Any, Mapping[Any, int]]

# The built-in types come first, because `isinstance` is slow on the abstract one.
_GRADE_TYPES: tuple[Any, ...] = (int, float, Real, np.bool_)


def to_ranking(ids: Iterable[Any]) -> list[Any]:
    """Return `ids` as a list. Reject scores and unordered ids, which would give wrong measures."""
    ranking = ids.tolist() if isinstance(ids, pd.Index) else list(ids)
    has_scores = isinstance(ids, pd.Series) and (ids.dtype.kind == "f" or ids.name == "TF")
    has_score_pairs = any(
        isinstance(item, tuple) and isinstance(item[-1], float) for item in ranking[:1]
    )
    if has_scores or has_score_pairs or isinstance(ids, str | set | Mapping | pd.DataFrame):
        raise TypeError(
            gettext(
                "ranking must be a list of ids, best first, without scores, but it is a "
                "{type_name} that begins with {items!r:.60}. "
                "Pass, for example, index.search(query).index.",
                type_name=type(ids).__name__,
                items=ranking[:1],
            )
        )
    if len(set(ranking)) < len(ranking):
        ((duplicate_id, _),) = Counter(ranking).most_common(1)
        raise ValueError(
            gettext(
                "ranking has the id {id!r} more than once. List each document once.",
                id=duplicate_id,
            )
        )
    return ranking


def to_rankings_by_query(rankings: Rankings) -> dict[Any, Iterable[Any]]:
    """Return `rankings`, which may be the table from `search_many`, as `{query_id: ids}`."""
    if not hasattr(rankings, "keys"):
        raise TypeError(
            gettext(
                "rankings must be a dict, not {type_name}. "
                'Pass a ranking for each query, such as {{"q1": ["d3", "d1"]}}.',
                type_name=type(rankings).__name__,
            )
        )
    if not (isinstance(rankings, pd.DataFrame) and rankings.index.names == ["query", "id"]):
        return dict(rankings)
    ids = rankings.index.get_level_values("id")
    return {query_id: ids[rows] for query_id, rows in rankings.groupby("query").indices.items()}


def to_grades(judged: Mapping[Any, int] | Iterable[Any]) -> dict[Any, int]:
    """Return `{id: grade}` from `judged`: such a mapping, or the ids of the relevant documents."""
    if isinstance(judged, str | pd.DataFrame):
        raise TypeError(
            gettext(
                "A query's judgements cannot be judged={judged!r:.40}, of type {type_name}. "
                "Pass a dict of grades by id, or a set of relevant ids.",
                judged=judged,
                type_name=type(judged).__name__,
            )
        )
    grades = dict(judged) if isinstance(judged, Mapping | pd.Series) else dict.fromkeys(judged, 1)
    for document_id, grade in grades.items():
        if not (isinstance(grade, _GRADE_TYPES) and math.isfinite(grade)):
            raise ValueError(
                gettext(
                    "Document {document!r} has grade={grade!r}. Use a finite number.",
                    document=document_id,
                    grade=grade,
                )
            )
    return grades


def check_judgements(judgements: Judgements) -> None:
    """Raise `TypeError` unless `judgements` maps each query id to grades or to relevant ids."""
    if not isinstance(judgements, Mapping) or not all(
        isinstance(query_judgements, Iterable) for query_judgements in judgements.values()
    ):
        raise TypeError(
            gettext(
                "judgements={judgements!r:.60} is not a dict of dicts. "
                'Pass the grades for each query, such as {{"q1": {{"d3": 1, "d7": 0}}}}.',
                judgements=judgements,
            )
        )


def check_id_types(ids: Iterable[Any], grades: Mapping[Any, int]) -> None:
    """Raise `ValueError` if one of `ids` differs from a key of `grades` only in its type.

    Ids read from a file are strings, and "7" would never match 7.
    """
    judged_ids_by_text = {str(judged_id): judged_id for judged_id in grades}
    for document_id in ids:
        if document_id not in grades and str(document_id) in judged_ids_by_text:
            raise ValueError(
                gettext(
                    "A document has the id {id!r}, but the judgements have {judged_id!r}. "
                    "Convert both to strings, or both to numbers.",
                    id=document_id,
                    judged_id=judged_ids_by_text[str(document_id)],
                )
            )
