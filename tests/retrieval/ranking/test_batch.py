"""`search_many` gives the results of `search` for each query."""

import random

import pandas as pd
import pytest

from nlpcourse.retrieval import Index, evaluate

INDEX = Index({1: "cat cat dog", 2: "dog fish", 3: "bird", 4: "fish bird bird ant", 5: "ant dog"})
ZIPFIAN_TOKENS = [f"w{rank}" for rank in range(60) for _ in range(60 // (rank + 1))]


@pytest.mark.parametrize("top", [0, 1, 10, None])
@pytest.mark.parametrize(("k", "b"), [(2, 0.75), (0, 0), (1.2, 1)])
def test_search_many_matches_search(monkeypatch, k, b, top):
    monkeypatch.setattr("nlpcourse.retrieval.ranking.batch.SCORE_BATCH_SIZE", 2000)
    rng = random.Random(0)
    texts = [" ".join(rng.choices(ZIPFIAN_TOKENS, k=rng.randrange(9))) for _ in range(150)]
    index = Index({f"d{number}": text for number, text in enumerate(texts * 2)})  # with ties
    queries = {
        f"q{number}": " ".join(rng.choices([*ZIPFIAN_TOKENS, "zebra"], k=number % 3))
        for number in range(40)
    }
    index.search_many(queries, 5, 0.1)  # caches a score matrix, which must not be reused
    actual = index.search_many(queries, k, b, top).score
    expected = pd.concat(
        {query_id: index.search(text, k, b, top).score for query_id, text in queries.items()}
    )
    assert actual.index.tolist() == expected.index.tolist()
    assert actual.tolist() == pytest.approx(expected.tolist(), rel=1e-12)


def test_evaluate_accepts_search_many_results():
    results = INDEX.search_many(["dog cat", "zebra"])
    assert evaluate(results, {0: {2: 1}, 1: {3: 1}}).ap.tolist() == [0.5, 0]
    assert evaluate(INDEX.search_many(["zebra"]), {0: {2: 1}}).ap.tolist() == [0]


def test_no_queries_or_no_documents_give_no_rows():
    assert len(INDEX.search_many([])) == 0
    assert len(Index([]).search_many(["cat"])) == 0
