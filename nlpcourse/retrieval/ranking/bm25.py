"""The three factors of BM25. A term's score is IDF × saturation(TF, k, length factor)."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from nlpcourse.core.arrays import FloatArray, IntArray
from nlpcourse.core.i18n import gettext
from nlpcourse.core.validation import check_choice, check_number

IdfKind = Literal["positive", "classic"]
DfKind = Literal["documents", "occurrences"]
MatchKind = Literal["any", "all"]
_IDF_KINDS, _DF_KINDS, _MATCH_KINDS = get_args(IdfKind), get_args(DfKind), get_args(MatchKind)


def inverse_document_frequency(DF: ArrayLike, N: int, kind: IdfKind = "positive") -> FloatArray:
    """Return the IDF of a term that occurs in `DF` of `N` documents.

    Args:
        DF: The document frequency: a number, or an array of any shape, which the result shares.
        N: The number of documents.
        kind: "positive" for log₁₀(1 + odds), or "classic" for log₁₀(odds), which is negative for
            a term in over half of the documents. The odds are (N − DF + 0.5) / (DF + 0.5).

    >>> inverse_document_frequency([1, 5, 9], 10, "classic").round(2).tolist()
    [0.8, 0.0, -0.8]
    """
    check_choice("kind", kind, _IDF_KINDS)
    DF = np.asarray(DF, dtype=float)
    odds = (N - DF + 0.5) / (DF + 0.5)
    is_defined = odds > 0
    if np.count_nonzero(is_defined) < odds.size:
        raise UndefinedIdfError(
            gettext(
                "The IDF is undefined for DF={DF:g} and N={N:,}. Pass a DF from 0 to N.",
                DF=np.broadcast_to(DF, odds.shape)[~is_defined][0],
                N=N,
            )
        )
    IDF: FloatArray = np.log10(odds if kind == "classic" else 1 + odds)
    return IDF


def length_factor(length: ArrayLike, L: float, b: float) -> FloatArray:
    """Return 1 − `b` + `b`·`length`/`L`, which is 1 for a document of the mean length `L`.

    Args:
        length: The document length: a number, or an array of any shape, which the result shares.
        L: The mean document length.
        b: The strength of length normalisation, from 0 to 1.

    >>> length_factor([50, 100, 200], L=100, b=0.75).tolist()
    [0.625, 1.0, 1.75]
    """
    check_number("b", b, maximum=1)
    factor: FloatArray = 1 - b + b * np.asarray(length) / L
    return factor


def saturation(TF: ArrayLike, k: float, factor: FloatArray | float = 1.0) -> FloatArray:
    """Return `TF`·(`k` + 1) / (`TF` + `k`·`factor`), which rises towards `k` + 1 as `TF` grows.

    Args:
        TF: The term frequency: a number, or an array of any shape, which the result shares.
        k: How slowly the weight saturates, 0 or more.
        factor: The `length_factor`: a number, or an array that broadcasts against `TF`.

    >>> saturation([1, 2, 6], k=2).tolist()
    [1.0, 1.5, 2.25]
    """
    check_number("k", k)
    TF = np.asarray(TF, dtype=float)
    weight: FloatArray = (k + 1) * (TF / (TF + k * factor))  # in this order, k = 0 gives exact ties
    return weight


@dataclass(frozen=True)
class Bm25Parameters:
    """The validated parameters and conventions of a BM25 score.

    Args:
        k: The saturation of term frequency, 0 or more.
        b: The strength of length normalisation, from 0 to 1.
        idf: The `kind` of `inverse_document_frequency`.
        df: Whether DF counts the "documents" that have a term, or all its "occurrences".
        match: Whether a document needs "any" of the query's terms, or "all" of them.
    """

    k: float = 2
    b: float = 0.75
    idf: IdfKind = "positive"
    df: DfKind = "documents"
    match: MatchKind = "any"

    def __post_init__(self) -> None:
        check_number("k", self.k)
        check_number("b", self.b, maximum=1)
        check_choice("idf", self.idf, _IDF_KINDS)
        check_choice("df", self.df, _DF_KINDS)
        check_choice("match", self.match, _MATCH_KINDS)


@dataclass(frozen=True)
class TermMatch:
    """One query term's postings, with its contribution to each document's BM25 score.

    Args:
        term: The term, as displayed.
        query_frequency: How many times the query has the term.
        document_indices: The sorted indices of the documents that have it, `(posting_count,)`.
        TF: Its term frequency in each of those documents, `(posting_count,)`.
        DF: Its document frequency.
        IDF: Its inverse document frequency.
        scores: Its score in each of those documents, `(posting_count,)`.
    """

    term: str
    query_frequency: int
    document_indices: IntArray
    TF: IntArray
    DF: int
    IDF: float
    scores: FloatArray


class UndefinedIdfError(ValueError):
    """DF is not from 0 to N, as can happen when it counts occurrences."""
