"""TF-IDF cosines, against scikit-learn."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from nlpcourse import datasets
from nlpcourse.retrieval import Index, TfIdf
from nlpcourse.text import words


def test_search_and_explain_match_scikit_learn():
    web = datasets.load("web")
    tfidf, vectorizer = TfIdf(Index(web.documents)), CountVectorizer(analyzer=words)
    TF = vectorizer.fit_transform(web.documents).toarray()
    IDF = np.log10(len(TF) / np.count_nonzero(TF, axis=0))
    for query in [*web.queries.values(), "cat cat library zebra"]:
        expected = cosine_similarity(vectorizer.transform([query]).toarray() * IDF, TF * IDF)[0]
        scores = tfidf.search(query, top=None).score
        assert scores.is_monotonic_decreasing
        assert scores.reindex(web.pages, fill_value=0).tolist() == pytest.approx(expected)
        assert [tfidf.explain(query, page).result for page in web.pages] == pytest.approx(expected)


@pytest.mark.parametrize("documents", [[], [""], ["the", "the cat"]])
def test_term_with_zero_weight_matches_nothing(documents):
    assert TfIdf(Index(documents)).search("the").empty
