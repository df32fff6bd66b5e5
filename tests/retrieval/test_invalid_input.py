"""Invalid arguments raise errors that name the parameter or its value."""

import math

import pandas as pd
import pytest

from nlpcourse import retrieval
from nlpcourse.retrieval import Analyser, Index, JudgedRanking, ResultCounts, evaluate, pagerank
from nlpcourse.retrieval.ranking.bm25 import UndefinedIdfError
from tests.support.numeric_parameters import assert_number_is_validated

TEXTS = ["win cash", "win now", "see you", "see me"]
LINKS = [("A", "B"), ("B", "C")]
QUERIES, JUDGEMENTS = {"q": "win", "r": "see"}, {"q": {0: 1}, "r": {3: 1}}
INDEX = Index(TEXTS)
RANKING = JudgedRanking(["a", "b"], {"a"})


def run_sweep(ks=(2,), **options):
    return retrieval.sweep(INDEX, QUERIES, JUDGEMENTS, ks, [0.75], **options)


@pytest.mark.parametrize(
    ("name", "call", "valid_value", "invalid_values"),
    [
        ("k", lambda k: INDEX.search("win", k=k), 1.2, [math.inf, None]),
        ("b", lambda b: INDEX.search("win", b=b), 0.5, [75]),
        ("b", lambda b: INDEX.explain("win", 0, b=b), 0.5, [75]),
        ("top", lambda top: INDEX.search("win", top=top), 1, [2.5]),
        ("top", lambda top: INDEX.search_many(QUERIES, top=top), 1, [2.5]),
        ("top", lambda top: retrieval.TfIdf(INDEX).search("win", top), 1, [2.5]),
        ("top", lambda top: run_sweep(top=top), 1, [2.5]),
        ("folds", lambda folds: retrieval.cross_validate(run_sweep(), folds), 2, [1, 2.5, 3]),
        ("k", lambda k: retrieval.saturation(1, k), 1.2, [math.inf]),
        ("b", lambda b: retrieval.length_factor(3, 4, b), 0.5, [75]),
        ("size", lambda size: INDEX.snippets("win", [0], size=size), 2, [0, 2.5]),
        ("k", RANKING.precision_at, 2, [2.5]),
        ("k", RANKING.ndcg, 2, [2.5]),
        ("k", RANKING.explain_ndcg, 2, [2.5]),
        ("relevant", lambda count: retrieval.average_precision([1, 3], count), 2, [1]),
        ("wrong", lambda count: ResultCounts(1, count, 1), 2, [None]),
        ("N", ResultCounts(1, 1, 1).table, 3, [None]),
        ("d", lambda d: pagerank(LINKS, d), 0.5, [1.1, 85, None]),
        ("start", lambda start: pagerank(LINKS, start=start), 1, [0]),
        (
            "iterations",
            lambda count: retrieval.pagerank_iterations(LINKS, iterations=count),
            2,
            [2.5, 10**6],
        ),
        ("iteration", lambda step: retrieval.PageRank(LINKS).explain("A", step), 2, [0, 2.5]),
        ("clicks", lambda clicks: retrieval.random_walk(LINKS, clicks), 2, [0.85]),
    ],
)
def test_invalid_number_is_rejected_with_name_and_value(name, call, valid_value, invalid_values):
    assert_number_is_validated(name, call, valid_value, invalid_values)


@pytest.mark.parametrize(
    ("call", "expected_type", "expected_pattern"),
    [
        (lambda: Analyser(stem="chinese"), ValueError, "stem .*'english'.*'chinese'"),
        (lambda: Analyser(stop_words="english"), TypeError, "stop_words='english'"),
        (lambda: Index(TEXTS, "english"), TypeError, "tokenize='english'"),
        (lambda: Index("a text"), TypeError, "documents .* str"),
        (lambda: Index(pd.DataFrame({"text": TEXTS})), TypeError, "documents .* DataFrame"),
        (lambda: Index(None), TypeError, "documents .* NoneType"),
        (lambda: Index(["a", None]), TypeError, r"documents\[1\]"),
        (lambda: Index(pd.Series(["a", "b"], index=[3, 3])), ValueError, "documents .* id 3 "),
        (lambda: Index(["the"], stop_words=True).hit_list("The"), ValueError, "'The'.*stop_words"),
        (lambda: INDEX.positions("cat dog"), ValueError, "word='cat dog'"),
        (lambda: INDEX.boolean(["win"]), TypeError, "query .* list"),
        (lambda: INDEX.search_many("cat"), TypeError, "queries .* str"),
        (lambda: INDEX.snippets("win", "0"), TypeError, "ids .* str"),
        (lambda: INDEX.explain("win", 7), KeyError, "document=7"),
        (lambda: INDEX.search("a", idf="exam"), ValueError, "idf .*'positive', 'classic'.*'exam'"),
        (lambda: retrieval.TfIdf(TEXTS), TypeError, "index .* list"),
    ],
)
def test_invalid_index_argument(call, expected_type, expected_pattern):
    with pytest.raises(expected_type, match=expected_pattern):
        call()


def test_unknown_idf_kind():
    with pytest.raises(ValueError, match=r"kind .*'positive', 'classic'.*'exam'"):
        retrieval.inverse_document_frequency(1, 5, "exam")


@pytest.mark.parametrize(
    ("call", "expected_pattern"),
    [
        (lambda: Index(["a a a", "b"]).search("a", df="occurrences"), "“a”.*df='occurrences'"),
        (lambda: Index(["a a a", "b"]).explain("a", 0, df="occurrences"), "df='occurrences'"),
        (lambda: retrieval.inverse_document_frequency(5, 2), "DF=5 .*N=2"),
        (lambda: retrieval.inverse_document_frequency([1, -1], 2), "DF=-1 .*N=2"),
    ],
)
def test_document_frequency_out_of_range(call, expected_pattern):
    with pytest.raises(UndefinedIdfError, match=expected_pattern):
        call()


@pytest.mark.parametrize(
    ("rankings", "expected_type", "expected_pattern"),
    [
        ({"q": ["b", "a", "a"]}, ValueError, "query='q'.* id 'a' "),
        ({"q": Index(["a"]).search("a")}, TypeError, "ranking .* DataFrame"),
        ({"q": Index(["a"]).search("a").score}, TypeError, "ranking .* Series"),
        ({"q": {"b": 0.1, "a": 0.9}}, TypeError, "ranking .* dict"),
        ({"q": [("a", 0.9)]}, TypeError, r"ranking .*\('a', 0\.9\)"),
        ({"q": {"a", "b"}}, TypeError, "ranking .* set"),
        ({1: ["a"]}, ValueError, "rankings .* 1 .*'q'"),
        (["d1", "d2"], TypeError, "rankings .* list"),
    ],
)
def test_invalid_rankings(rankings, expected_type, expected_pattern):
    with pytest.raises(expected_type, match=expected_pattern):
        evaluate(rankings, {"q": {"a": 1}})


@pytest.mark.parametrize(
    ("call", "expected_type", "expected_pattern"),
    [
        (lambda: JudgedRanking(["a"], "a"), TypeError, "judgements .* str"),
        (lambda: JudgedRanking(["a"], {"a": math.nan}), ValueError, "grade=nan"),
        (lambda: JudgedRanking(["a"], {"a": "1"}), ValueError, "grade='1'"),
        (lambda: evaluate({"q": ["d1"]}, {"d1": 1}), TypeError, "judgements={'d1': 1}"),
        (lambda: evaluate({"q": ["d1"]}, ["d1"]), TypeError, r"judgements=\['d1'\]"),
        (lambda: evaluate({"q": ["7"]}, {"q": {7: 1}}), ValueError, "id '7'.* 7"),
        (lambda: evaluate({"q": [0]}, JUDGEMENTS, ["map"]), ValueError, "measures .*'map'"),
        (lambda: retrieval.average_precision([0, 2], 2), ValueError, r"ranks=\[0, 2\]"),
        (lambda: retrieval.average_precision([1, 1], 2), ValueError, r"ranks=\[1, 1\]"),
        (lambda: retrieval.average_precision(["d1"], 2), TypeError, r"ranks=\['d1'\]"),
        (lambda: retrieval.paired_test([1, 2], [1]), ValueError, r"first .*\(2,\).*\(1,\)"),
        (lambda: retrieval.paired_test([1], [math.nan]), ValueError, "second .* nan"),
        (lambda: run_sweep(ks=2), TypeError, "ks=2 "),
        (lambda: retrieval.sweep(INDEX, {}, JUDGEMENTS, [2], [1]), ValueError, "query='q'"),
        (
            lambda: retrieval.sweep(Index(["cat"]), {1: "cat"}, {1: {"0": 1}}, [2], [0.75]),
            ValueError,
            "id 0.*'0'",
        ),
        (
            lambda: retrieval.cross_validate(run_sweep()[["q"]]),
            ValueError,
            r"precisions .*\(1, 1\)",
        ),
    ],
)
def test_invalid_evaluation_argument(call, expected_type, expected_pattern):
    with pytest.raises(expected_type, match=expected_pattern):
        call()


@pytest.mark.parametrize(
    ("links", "options", "expected_type", "expected_pattern"),
    [
        (["AB"], {}, TypeError, "links .*'AB'"),
        ([{"A", "B"}], {}, TypeError, "links .*{'[AB]', '[AB]'}"),
        ([{"source": "A", "target": "B"}], {}, TypeError, "links .*'source'"),
        ({"A": "BC"}, {}, TypeError, r"links\['A'\]='BC'"),
        (pd.DataFrame([("A", "B"), ("B", None)]), {}, ValueError, "links .* (nan|None) "),
        (LINKS, {"pages": ["A", "B"]}, ValueError, "'C'.* pages"),
        (LINKS, {"jump_to": ["Z"]}, KeyError, "'Z'"),
        (LINKS, {"jump_to": {"A": 0.9, "B": 0.1}}, ValueError, "jump_to={'A'"),
        (LINKS, {"dangling": "drop"}, ValueError, "dangling .*'spread'.*'drop'"),
    ],
)
def test_invalid_pagerank_argument(links, options, expected_type, expected_pattern):
    with pytest.raises(expected_type, match=expected_pattern):
        pagerank(links, **options)
