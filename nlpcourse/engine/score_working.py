"""The steps that take a page's BM25 score and PageRank to its final score."""

from nlpcourse.core.arrays import FloatArray
from nlpcourse.core.i18n import gettext
from nlpcourse.engine.components import EngineComponents, compute_importance, mix_scores
from nlpcourse.working import Step, number


def build_importance_step(
    components: EngineComponents, ranks: FloatArray, importance: FloatArray, document_index: int
) -> Step:
    """Return the step for one page's importance.

    Args:
        components: The engine's functions. A replacement's formula is unknown, so it is only named.
        ranks: Each page's PageRank, `(N,)`.
        importance: Each page's importance, `(N,)`.
        document_index: The page's index.
    """
    name, value = gettext("importance"), importance[document_index]
    if not importance.any():
        return Step(name, "", "", 0, why=gettext("the links favour no page"), key="importance")
    if components.importance is not compute_importance:
        return Step(name, gettext("your importance(ranks)"), "", value, key="importance")
    rank, lowest, highest = number(ranks[document_index]), number(ranks.min()), number(ranks.max())
    return Step(
        name,
        gettext("ln(PR / lowest) / ln(highest / lowest)"),
        f"ln({rank} / {lowest}) / ln({highest} / {lowest})",
        value,
        key="importance",
    )


def build_score_step(
    components: EngineComponents,
    *,
    bm25: float,
    max_bm25: float,
    importance: float,
    weight: float,
    score: float,
) -> Step:
    """Return the step for one page's final score.

    Args:
        components: The engine's functions. A replacement's formula is unknown, so it is only named.
        bm25: The page's BM25 score.
        max_bm25: The highest BM25 score among the matching pages.
        importance: The page's importance.
        weight: The weight of importance.
        score: The page's final score.
    """
    name = gettext("score")
    if components.mix is not mix_scores:
        return Step(name, gettext("your mix(bm25, importance, weight)"), "", score, key="score")
    scaled_bm25 = f"{number(bm25)} / {number(max_bm25)}" if max_bm25 else "0"
    return Step(
        name,
        gettext("(1 − w)·BM25 / best BM25 + w·importance"),
        f"{number(1 - weight)} × {scaled_bm25} + {number(weight)} × {number(importance)}",
        score,
        key="score",
    )
