"""BM25 scores, against known values, the lesson's solution and bm25s."""

import math
import random

import bm25s
import numpy as np
import pandas as pd
import pytest
import Stemmer
from bm25s.stopwords import STOPWORDS_EN

from nlpcourse import datasets
from nlpcourse.exercises.lessons.bm25 import find_candidates, score_word
from nlpcourse.retrieval import STOP_WORDS, Index, evaluate
from nlpcourse.text import words

DOCUMENTS = {1: "cat cat dog", 2: "dog fish", 3: "bird", 4: "fish bird bird ant", 5: "ant dog"}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, {1: 1.033756, 2: 0.255363, 5: 0.255363}),
        ({"idf": "classic"}, {1: 0.524446, 2: -0.159412, 5: -0.159412}),
        ({"idf": "classic", "df": "occurrences", "match": "all"}, {1: 0.070513}),
        ({"top": 2}, {1: 1.033756, 2: 0.255363}),
        ({"top": 0}, {}),
    ],
)
def test_search_returns_expected_scores(options, expected):
    scores = Index(DOCUMENTS).search("cat dog", **options).score
    assert scores.index.tolist() == list(expected)
    assert scores.tolist() == pytest.approx(list(expected.values()), abs=1e-6)


@pytest.mark.parametrize(
    ("documents", "query", "expected"),
    [
        (["cat", "dog"], "cat", [0]),
        (["我喜欢猫", "狗"], "猫", [0]),
        (pd.Series({"x": "ＣＡＦÉ", "y": "tea"}), "cafe\u0301", ["x"]),
        (["cat"], "", []),
        (["cat"], "zebra", []),
        ([], "cat", []),
        (["", "!"], "cat", []),
    ],
)
@pytest.mark.parametrize("match", ["any", "all"])
def test_search_returns_only_matching_documents(documents, query, expected, match):
    results = Index(documents).search(query, top=50, match=match)
    assert results.index.tolist() == expected
    assert (results.score > 0).all()


def test_ties_keep_collection_order_at_k_zero():
    index = Index(["cat " * TF for TF in range(1, 60)] + ["dog"])
    assert index.search("cat", k=0, top=None).index.tolist() == list(range(59))


@pytest.mark.parametrize("seed", range(10))
def test_search_and_explain_match_exercise_solution(seed):
    rng, N = random.Random(seed), 25
    documents = [rng.choices("abcdef", k=rng.randrange(9)) for _ in range(N)]
    query_terms, k, b = rng.choices("abcdef", k=3), rng.uniform(0, 5), rng.random()
    L = sum(map(len, documents)) / N
    postings = {
        term: [document_id for document_id, tokens in enumerate(documents) if term in tokens]
        for term in query_terms
    }

    def score_document(tokens):
        return sum(
            score_word(tokens.count(term), len(postings[term]), len(tokens), N, L, k, b)
            for term in query_terms
        )

    expected = {
        document_id: score_document(documents[document_id])
        for document_id in find_candidates(query_terms, postings)
    }
    index, query = Index(map(" ".join, documents)), " ".join(query_terms)
    actual = index.search(query, k, b, None, idf="classic", match="all").score
    assert actual.to_dict() == pytest.approx(expected)
    for document_id, score in expected.items():
        assert index.explain(query, document_id, k, b, idf="classic").result == pytest.approx(score)


@pytest.mark.parametrize("is_analysed", [False, True])
@pytest.mark.parametrize(
    "name",
    ["web", *(pytest.param(name, marks=pytest.mark.full_size) for name in ("cranfield", "cacm"))],
)
def test_scores_match_bm25s(name, is_analysed):
    collection, stemmer = datasets.load(name), Stemmer.Stemmer("english")

    def analyse_text(text):
        if not is_analysed:
            return words(text)
        return stemmer.stemWords([word for word in words(text) if word not in STOP_WORDS])

    index = Index(collection.documents, stem=is_analysed, stop_words=is_analysed)
    reference = bm25s.BM25(k1=2, b=0.75, method="atire", idf_method="lucene", dtype="float64")
    reference.index([analyse_text(text) for text in collection.documents], show_progress=False)
    for query in collection.queries.values():
        actual = index.search(query, top=None).score.reindex(index.ids, fill_value=0)
        expected = reference.get_scores(analyse_text(query)) / math.log(10)
        np.testing.assert_allclose(actual, expected, rtol=0, atol=1e-9)


def test_explain_names_absent_terms_under_match_all():
    remark = Index(DOCUMENTS).explain("cat dog", 2, match="all").remark
    assert "“cat”" in remark
    assert "“dog”" not in remark


def test_explain_escapes_html():
    assert "<script>" not in Index({"<script>": "x"}).explain("<script>", "<script>")._repr_html_()


def test_k_and_b_change_top_result_on_sample_web():
    index = Index(datasets.load("web").documents)
    grid = [(2, 0.75), (10, 0.75), (2, 1)]
    top_ids = [index.search("library cat", k, b).index[0] for k, b in grid]
    assert top_ids == ["footnote-the-cat", "cat-food-ad", "cat-flap"]


def compute_cranfield_map(**index_options):
    cranfield = datasets.load("cranfield")
    index = Index(cranfield.documents, **index_options)
    rankings = {
        query_id: index.search(text, top=1000).index for query_id, text in cranfield.queries.items()
    }
    return evaluate(rankings, cranfield.judgements).ap.mean()


@pytest.mark.full_size
def test_map_on_cranfield():
    assert compute_cranfield_map() == pytest.approx(0.2752, abs=5e-5)
    stemmed_map = compute_cranfield_map(stem=True, stop_words=STOPWORDS_EN)
    assert stemmed_map == pytest.approx(0.2990, abs=5e-5)
    assert compute_cranfield_map(stem=True, stop_words=True) >= 0.30
