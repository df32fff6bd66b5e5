"""The calculation of one word's TF, DF and IDF, for exercises and practice problems."""

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.retrieval.index import Index
from nlpcourse.retrieval.ranking.bm25 import Bm25Parameters, DfKind, IdfKind, TermMatch
from nlpcourse.retrieval.ranking.bm25_working import build_idf_step
from nlpcourse.working import Step, Working

_DF_TITLES = {"documents": N_("DF counts documents"), "occurrences": N_("DF counts occurrences")}
_IDF_TITLES = {
    ("positive", "documents"): N_("The positive IDF, where DF counts documents"),
    ("positive", "occurrences"): N_("The positive IDF, where DF counts occurrences"),
    ("classic", "documents"): N_("The classic IDF, where DF counts documents"),
    ("classic", "occurrences"): N_("The classic IDF, where DF counts occurrences"),
}


def explain_tf(index: Index, word: str) -> Working:
    """Return the term frequency of `word` in each document of `index`, as steps with key "tf"."""
    TF = index.hit_list(word).to_dict()
    steps = [
        Step(f"TF({word}, {document_id})", "", "", TF.get(document_id, 0), key="tf")
        for document_id in index.ids
    ]
    return Working(gettext("TF is the number of times that the word occurs in the document"), steps)


def explain_df(index: Index, word: str, df: DfKind = "documents") -> Working:
    """Return the document frequency of `word` in `index`, as a step with key "df".

    `df` is as in `Index.search`.
    """
    match = _get_term_match(index, word, Bm25Parameters(df=df))
    return Working(gettext(_DF_TITLES[df]), [_build_df_step(index, match, df)])


def explain_idf(
    index: Index, word: str, *, idf: IdfKind = "positive", df: DfKind = "documents"
) -> Working:
    """Return the calculation of the IDF of `word` in `index`, as steps with keys "df" and "idf".

    `idf` and `df` are as in `Index.search`.
    """
    match = _get_term_match(index, word, Bm25Parameters(idf=idf, df=df))
    steps = [_build_df_step(index, match, df), build_idf_step(match, index.N, idf)]
    return Working(gettext(_IDF_TITLES[idf, df]), steps)


def _get_term_match(index: Index, word: str, parameters: Bm25Parameters) -> TermMatch:
    matches = index.matches(word, parameters)
    if len(matches) != 1:
        raise ValueError(gettext("word={word!r} is not a single term. Pass one word.", word=word))
    return matches[0]


def _build_df_step(index: Index, match: TermMatch, df: DfKind) -> Step:
    document_ids = ", ".join(map(str, index.ids[match.document_indices]))
    numbers = " + ".join(map(str, match.TF)) if df == "occurrences" else ""
    reason = gettext("its hit list is [{ids}]", ids=document_ids)
    return Step(f"DF({match.term})", "", numbers, match.DF, reason, key="df")
