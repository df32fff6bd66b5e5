"""The evaluation of a run, which is a ranking for each query, against relevance judgements."""

import re
from collections.abc import Callable, Sequence
from functools import partial

import pandas as pd

from nlpcourse.core.i18n import gettext
from nlpcourse.retrieval.evaluation.inputs import (
    Judgements,
    Rankings,
    check_judgements,
    to_rankings_by_query,
)
from nlpcourse.retrieval.evaluation.measures import JudgedRanking

Measure = Callable[[JudgedRanking], float]

DEFAULT_MEASURES = ("precision", "recall", "f1", "ap", "ndcg")
_MEASURES: dict[str, Measure] = {
    "precision": lambda ranking: ranking.counts().precision,
    "recall": JudgedRanking.recall,
    "f1": lambda ranking: ranking.counts().f1,
    "ap": JudgedRanking.ap,
    "ndcg": JudgedRanking.ndcg,
    "rr": JudgedRanking.reciprocal_rank,
    "r_precision": JudgedRanking.r_precision,
}
_CUTOFF_MEASURES: dict[str, Callable[..., float]] = {
    "p": JudgedRanking.precision_at,
    "recall": JudgedRanking.recall,
    "ap": JudgedRanking.ap,
    "ndcg": JudgedRanking.ndcg,
}


def evaluate(
    rankings: Rankings, judgements: Judgements, measures: Sequence[str] = DEFAULT_MEASURES
) -> pd.DataFrame:
    """Return a row for each judged query and a column for each of `measures`, such as "p@10".

    Args:
        rankings: `{query_id: [document_id]}`, best first, or the table from `search_many`.
            A judged query with no ranking scores 0.
        judgements: `{query_id: {document_id: grade}}`. A grade above 0 means relevant.
        measures: Any of "precision", "recall", "f1", "ap", "ndcg", "rr" and "r_precision"; and,
            with any cutoff, "p@10", "recall@10", "ap@10" and "ndcg@10".
    """
    measure_names = [measures] if isinstance(measures, str) else list(measures)
    measure_functions = list(map(_parse_measure, measure_names))
    rankings = to_rankings_by_query(rankings)
    check_judgements(judgements)
    if rankings and judgements and not rankings.keys() & judgements.keys():
        raise ValueError(
            gettext(
                "rankings and judgements have no query id in common: they begin with "
                "{ranked_id!r} and {judged_id!r}. Use the same query ids in both.",
                ranked_id=next(iter(rankings)),
                judged_id=next(iter(judgements)),
            )
        )
    rows = []
    for query_id, query_judgements in judgements.items():
        try:
            ranking = JudgedRanking(rankings.get(query_id, []), query_judgements)
        except ValueError as error:
            context = gettext("Cannot evaluate query={query!r}.", query=query_id)
            raise ValueError(f"{context} {error}") from None
        rows.append([measure(ranking) for measure in measure_functions])
    query_ids = pd.Index(list(judgements), name="query", tupleize_cols=False)
    return pd.DataFrame(rows, index=query_ids, columns=measure_names, dtype=float)


def _parse_measure(name: str) -> Measure:
    if name.lower() in _MEASURES:
        return _MEASURES[name.lower()]
    match = re.fullmatch(r"(\w+)@([1-9]\d*)", name.lower())
    if match and match[1] in _CUTOFF_MEASURES:
        return partial(_CUTOFF_MEASURES[match[1]], k=int(match[2]))
    raise ValueError(
        gettext(
            "measures has the unknown name {name!r}. Choose from {names}. MAP is the mean of ap.",
            name=name,
            names=", ".join([*_MEASURES, *(f"{prefix}@10" for prefix in _CUTOFF_MEASURES)]),
        )
    )
