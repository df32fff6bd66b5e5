"""The step-by-step calculation of a BM25 score."""

from collections.abc import Hashable

import numpy as np

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.retrieval.inverted_index import InvertedIndex
from nlpcourse.retrieval.ranking.bm25 import Bm25Parameters, IdfKind, TermMatch, length_factor
from nlpcourse.working import Step, Working, number, term

_TITLES = {
    ("positive", "documents"): N_(
        "Document {document}, query “{query}” "
        "(k = {k:g}, b = {b:g}, positive IDF, DF counts documents)"
    ),
    ("positive", "occurrences"): N_(
        "Document {document}, query “{query}” "
        "(k = {k:g}, b = {b:g}, positive IDF, DF counts occurrences)"
    ),
    ("classic", "documents"): N_(
        "Document {document}, query “{query}” "
        "(k = {k:g}, b = {b:g}, classic IDF, DF counts documents)"
    ),
    ("classic", "occurrences"): N_(
        "Document {document}, query “{query}” "
        "(k = {k:g}, b = {b:g}, classic IDF, DF counts occurrences)"
    ),
}


def explain_bm25(
    index: InvertedIndex,
    query: str,
    document_id: Hashable,
    matches: list[TermMatch],
    parameters: Bm25Parameters,
) -> Working:
    """Return the calculation of one document's BM25 score.

    Args:
        index: The index that holds the document.
        query: The query's text, for the title.
        document_id: The document's id.
        matches: The scores of the query's terms, from `Index.matches`.
        parameters: The parameters that `matches` was scored with.
    """
    document_index = index.number_of(document_id)
    k, b, length = parameters.k, parameters.b, index.lengths[document_index]
    factor = float(length_factor(length, index.L, b)) if index.L else 1.0
    numbers = f"1 − {number(b)} + {number(b)} × {length}/{number(index.L)}"
    steps = [
        Step(gettext("length factor"), "1 − b + b·|d|/L", numbers, factor, key="length_factor")
    ]

    term_scores, absent_terms = [], []
    for match in matches:
        posting_indices = np.flatnonzero(match.document_indices == document_index)
        if len(posting_indices):
            score_step = _build_score_step(match, int(posting_indices[0]), k, factor)
            steps += [build_idf_step(match, index.N, parameters.idf), score_step]
            term_scores.append(score_step.value)
        else:
            name = gettext("score({term})", term=match.term)
            steps.append(Step(name, "", "", 0, why=gettext("TF is 0"), key="term_score"))
            absent_terms.append(f"“{match.term}”")
    steps.append(Step("BM25", "", " + ".join(map(term, term_scores)), sum(term_scores), key="bm25"))

    remark = ""
    if parameters.match == "all" and absent_terms:
        terms = ", ".join(absent_terms)
        remark = gettext("It lacks {terms}, so intersection drops it.", terms=terms)
    title = _TITLES[parameters.idf, parameters.df]
    return Working(gettext(title, document=document_id, query=query, k=k, b=b), steps, remark)


def build_idf_step(match: TermMatch, N: int, idf: IdfKind) -> Step:
    """Return the step for the IDF of `match` among `N` documents, with the `idf` formula."""
    one_plus = "1 + " if idf == "positive" else ""
    return Step(
        f"IDF({match.term})",
        f"log₁₀({one_plus}(N − DF + 0.5) / (DF + 0.5))",
        f"log₁₀({one_plus}({N} − {match.DF} + 0.5) / ({match.DF} + 0.5))",
        match.IDF,
        key="idf",
    )


def _build_score_step(match: TermMatch, posting_index: int, k: float, factor: float) -> Step:
    multiplier = f"{match.query_frequency} × " if match.query_frequency > 1 else ""
    TF = match.TF[posting_index]
    return Step(
        gettext("score({term})", term=match.term),
        multiplier + gettext("IDF · TF·(k + 1) / (TF + k·length factor)"),
        f"{multiplier}{term(match.IDF)} × {TF} × {number(k + 1)} / "
        f"({TF} + {number(k)} × {number(factor)})",
        match.scores[posting_index],
        key="term_score",
    )
