"""Grid search and cross-validation of BM25's k and b."""

import pandas as pd
import pytest

from nlpcourse import datasets
from nlpcourse.retrieval import Index, cross_validate, evaluate, sweep


@pytest.mark.parametrize("name", ["web", pytest.param("cranfield", marks=pytest.mark.full_size)])
def test_sweep_matches_search_and_evaluate(name):
    collection = datasets.load(name)
    index, queries = Index(collection.documents), collection.queries
    precisions = sweep(index, queries, collection.judgements, [0, 2], [0, 1], top=20)
    for (k, b), row in precisions.iterrows():
        rankings = {
            query_id: index.search(text, k, b, 20).index for query_id, text in queries.items()
        }
        assert row.tolist() == pytest.approx(evaluate(rankings, collection.judgements).ap.tolist())


def test_cross_validate_selects_without_the_held_out_fold():
    grid = pd.MultiIndex.from_tuples([(1, 0), (2, 1)], names=["k", "b"])
    folds = cross_validate(pd.DataFrame([[0.9, 0.1], [0.2, 0.8]], index=grid), folds=2)
    assert folds.to_numpy().tolist() == [[2, 1, 1, 0.2], [1, 0, 1, 0.1]]
