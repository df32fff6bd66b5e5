"""The evaluation measures, against known values and trec_eval."""

import math
import random

import numpy as np
import pandas as pd
import pytest
import pytrec_eval

from nlpcourse import datasets, retrieval
from nlpcourse.retrieval import Index, JudgedRanking, ResultCounts, evaluate

TREC_NAMES = {
    "precision": "set_P",
    "recall": "set_recall",
    "f1": "set_F",
    "ap": "map",
    "ndcg": "ndcg",
    "rr": "recip_rank",
    "r_precision": "Rprec",
    "p@10": "P_10",
    "recall@5": "recall_5",
    "ap@20": "map_cut_20",
    "ndcg@5": "ndcg_cut_5",
}
MEASURES = list(TREC_NAMES)


def evaluate_one_query(ranking, grades):
    return evaluate({"q": ranking}, {"q": grades}).loc["q"]


def test_measures_have_expected_values():
    row = evaluate_one_query(range(40), dict.fromkeys([*range(30), *range(100, 120)], 1))
    assert (row.precision, row.recall, row.f1) == pytest.approx((0.75, 0.6, 2 / 3))
    row = evaluate_one_query(range(1, 26), dict.fromkeys([1, 3, 5, 6, 8, 11, 15, 18, 25], 1))
    assert row.ap == pytest.approx(0.597211, abs=1e-6)
    row = evaluate_one_query(["a", "b"], {"a": 1, "b": 3})
    assert row.ndcg == pytest.approx(0.796708, abs=1e-6)


def test_judged_query_without_results_scores_zero():
    assert evaluate({1: ["a"]}, {1: {"a": 1}, 2: {"a": 1}}).ap.tolist() == [1, 0]


def test_query_without_relevant_documents_scores_zero():
    assert not evaluate({"q": ["a"]}, {"q": {"a": 0}}, MEASURES).to_numpy().any()


@pytest.mark.parametrize("seed", range(20))
def test_measures_match_trec_eval(seed):
    rng, ids = random.Random(seed), [f"d{number}" for number in range(30)]
    ranking = rng.sample(ids, rng.randrange(1, 30))
    judgements = {"q": {document_id: rng.randrange(4) for document_id in rng.sample(ids, 10)}}
    run = {"q": {document_id: 100 - rank for rank, document_id in enumerate(ranking)}}
    actual = evaluate({"q": ranking}, judgements, MEASURES).loc["q"]
    expected = pytrec_eval.RelevanceEvaluator(judgements, TREC_NAMES.values()).evaluate(run)["q"]
    assert actual.tolist() == pytest.approx([expected[name] for name in TREC_NAMES.values()])


@pytest.mark.parametrize(
    "name",
    ["web", *(pytest.param(name, marks=pytest.mark.full_size) for name in ("cranfield", "cacm"))],
)
def test_trec_eval_on_written_files_matches_evaluate(name, tmp_path):
    collection, run_path, qrels_path = datasets.load(name), tmp_path / "run", tmp_path / "qrels"
    index = Index(collection.documents)
    rankings = {
        query_id: index.search(text, top=1000).index
        for query_id, text in collection.queries.items()
    }
    actual = evaluate(rankings, collection.judgements, MEASURES).rename(str)
    retrieval.write_run(run_path, rankings)
    retrieval.write_judgements(qrels_path, collection.judgements)

    qrels = pytrec_eval.parse_qrel(qrels_path.read_text().splitlines())
    run = pytrec_eval.parse_run(run_path.read_text().splitlines())
    evaluator = pytrec_eval.RelevanceEvaluator(qrels, TREC_NAMES.values())
    expected = pd.DataFrame(evaluator.evaluate(run)).T.loc[actual.index, list(TREC_NAMES.values())]
    np.testing.assert_allclose(actual, expected, atol=1e-12)

    loaded_run, judgements = retrieval.read_run(run_path), retrieval.read_judgements(qrels_path)
    pd.testing.assert_frame_equal(evaluate(loaded_run, judgements, MEASURES), actual)


def test_result_counts_table_and_explanation():
    counts = ResultCounts(found=30, wrong=10, missed=20)
    assert counts.table(100).to_numpy().tolist() == [[30, 20], [10, 40]]
    values = [step.value for step in counts.explain().steps]
    assert values == pytest.approx([0.75, 0.6, 0.25, 0.4, 2 / 3])


def test_judged_ranking_curve_and_explanations():
    ranking = JudgedRanking(list("xabyc"), {"a": 1, "b": 3, "c": 2, "d": 1})
    curve = ranking.curve()
    assert curve.precision.tolist() == pytest.approx([0, 1 / 2, 2 / 3, 2 / 4, 3 / 5])
    assert curve.recall.tolist() == [0, 0.25, 0.5, 0.5, 0.75]
    assert curve.interpolated.tolist() == pytest.approx([2 / 3] * 4 + [3 / 5])
    assert ranking.explain_ap().steps[0].numbers == "(1/2 + 2/3 + 3/5 + 0) / 4"
    dcg, ideal_dcg = 1 / math.log2(3) + 3 / 2, 3 + 2 / math.log2(3) + 1 / 2
    assert ranking.explain_ndcg(3).result == pytest.approx(dcg / ideal_dcg)
