"""The inputs of the retrieval explorers: an index, judged queries, and example terms."""

import numpy as np

from nlpcourse import datasets
from nlpcourse.core.i18n import gettext
from nlpcourse.retrieval import Index
from nlpcourse.retrieval.inverted_index import Documents


def get_index(documents: Documents | Index | None) -> Index:
    """Return `documents` if it is an `Index`, else an index of it. None means the sample web."""
    if isinstance(documents, Index):
        return documents
    return Index(datasets.load("web").documents if documents is None else documents)


def get_judged_collection(collection: datasets.Collection | None) -> datasets.Collection:
    """Return `collection`, checked for judgements and their queries. None means the sample web."""
    if collection is None:
        collection = datasets.load("web")
    if not isinstance(collection, datasets.Collection):
        raise ValueError(
            gettext(
                "collection has the type {type_name}. "
                "Pass a datasets.Collection(documents, queries, judgements).",
                type_name=type(collection).__name__,
            )
        )
    if not collection.judgements:
        raise ValueError(
            gettext(
                "collection.judgements is empty. "
                "Pass a datasets.Collection(documents, queries, judgements)."
            )
        )
    for query_id in collection.judgements:
        if query_id not in collection.queries:
            raise ValueError(
                gettext(
                    "Query {query_id!r} is in collection.judgements, but not in "
                    "collection.queries. Add its text, or remove its judgements.",
                    query_id=query_id,
                )
            )
    return collection


def select_example_terms(index: Index, term_count: int) -> str:
    """Return a default query for `index`: up to `term_count` terms, joined by spaces.

    The terms are frequent in the collection, but absent from most documents.
    """
    DF = np.diff(index.TF.indptr)
    weights = index.TF.sum(axis=1) * np.log((index.N + 1) / DF) ** 2
    terms = list(index.vocabulary)
    top_indices = np.argsort(-weights, kind="stable")[:term_count]
    return " ".join(terms[term_index] for term_index in top_indices)
