import math

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from benchmarks import crfsuite
from nlpcourse import datasets
from nlpcourse.extraction import CRF, FEATURES, Feature, shape
from nlpcourse.extraction.crf.default_features import word
from nlpcourse.extraction.crf.feature_matrices import FeatureMatrices
from nlpcourse.extraction.crf.features import build_feature_matrix
from nlpcourse.extraction.crf.training import Loss
from nlpcourse.extraction.sequence.batch import Batch
from nlpcourse.text import Vocabulary
from tests.support.extraction_examples import TEST, TRAIN


def is_label_repeated_after_b(y_prev, y, x, i):
    return y_prev == y and x[i - 1] == "b"


def score_first_label(y_prev, y, x, i):
    return 2.5 if y_prev == "<s>" and y == 1 else None


@pytest.mark.parametrize(
    "functions", [[], [score_first_label], [score_first_label, is_label_repeated_after_b]]
)
def test_gradient_matches_finite_differences(functions):
    rng = np.random.default_rng(0)
    batch = Batch([list(rng.choice(list("abC"), length)) for length in (4, 1, 0, 7)])
    X = build_feature_matrix(
        batch, [Feature(word), Feature(shape, -1)], Vocabulary(), extend_vocabulary=True
    )
    matrices = FeatureMatrices(batch, X, functions, [0, 1, 2])
    loss = Loss(matrices, rng.integers(3, size=12), penalty=0.3)
    weights = rng.normal(size=len(loss.observed_counts))
    expected_gradient = approx_fprime(weights, lambda vector: loss(vector)[0], 1e-7)
    assert loss(weights)[1] == pytest.approx(expected_gradient, abs=1e-4)
    assert loss(0 * weights)[0] == pytest.approx(12 * math.log(3))


def test_transition_feature_may_depend_on_tokens():
    """The label repeats after b and changes after a, which no token feature can express."""
    rng = np.random.default_rng(0)
    sentences = [["s", *map(str, rng.choice(["a", "b"], 8))] for _ in range(40)]
    labels = [[words[:i].count("a") % 2 for i in range(9)] for words in sentences]
    token_features = [Feature(word), Feature(word, -1)]
    baseline = CRF(token_features).fit(sentences[:30], labels[:30])
    assert baseline.predict(sentences[30:]) != labels[30:]
    crf = CRF([*token_features, is_label_repeated_after_b]).fit(sentences[:30], labels[:30])
    assert crf.predict(sentences[30:]) == labels[30:]
    assert crf.heaviest(top=1).feature.tolist() == ["is_label_repeated_after_b"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "dataset_name", ["announcements", pytest.param("wikigold", marks=pytest.mark.full_size)]
)
def test_final_loss_matches_crfsuite(dataset_name, tmp_path):
    train = datasets.parts(datasets.load(dataset_name))[0][:400]
    crf = CRF(iterations=1000).fit(train.words, train.tags)
    trainer = crfsuite.build_trainer(train, FEATURES, crf.penalty)
    expected_losses, expected_weight_count = crfsuite.train_model(trainer, 1000, tmp_path / "model")
    assert np.count_nonzero(crf.weights) == expected_weight_count
    assert crf.curve.loss.iloc[-1] == pytest.approx(expected_losses[-1], rel=1e-3)


def test_fit_records_curve_and_shows_progress_bar(capsys):
    watch = TEST.words, TEST.tags
    crf = CRF(iterations=8).fit(TRAIN.words, TRAIN.tags, watch=watch, progress=True)
    assert "0/8" in capsys.readouterr().out
    assert crf.curve.index.tolist() == list(range(1, 9))
    assert crf.curve.loss.is_monotonic_decreasing
    assert crf.curve.f1.iloc[-1] == crf.score(TEST).f1["all"]


def test_failed_fit_names_function_and_leaves_model_unchanged():
    def is_before_said(y_prev, y, x, i):
        return x[0] != "!" or x[i + 1] == "said"

    crf = CRF([Feature(word), is_before_said]).fit([["a", "b"]], [["A", "B"]])
    with pytest.raises(ValueError, match=r"is_before_said.*i = 1 .*len\(x\) = 2: IndexError"):
        crf.fit([["!", "c"]], [["C", "D"]])
    assert crf.predict([["a", "b"]]) == [["A", "B"]]
