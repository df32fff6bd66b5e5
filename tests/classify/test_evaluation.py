"""The confusion matrix, its metrics and cross-validation."""

import random

import numpy as np
import pytest
from sklearn import metrics as sklearn_metrics

from nlpcourse.classify import Features, NaiveBayes, confusion_matrix, cross_validate, metrics


@pytest.mark.parametrize("seed", range(5))
def test_metrics_match_scikit_learn(seed):
    rng = random.Random(seed)
    gold, predicted = rng.choices("abc", k=12), rng.choices("abd", k=12)
    expected_matrix = sklearn_metrics.confusion_matrix(gold, predicted)
    assert np.array_equal(confusion_matrix(gold, predicted), expected_matrix)
    for positive, labels in ((None, None), ("a", ["a"])):
        precision, recall, f1, _ = sklearn_metrics.precision_recall_fscore_support(
            gold, predicted, labels=labels, average="macro", zero_division=0
        )
        expected = [sklearn_metrics.accuracy_score(gold, predicted), precision, recall, f1]
        assert metrics(gold, predicted, positive).tolist() == pytest.approx(expected)


def test_true_and_false_equal_the_labels_1_and_0():
    assert metrics([1, 0, 1, 0], np.array([0.9, 0.1, 0.8, 0.7]) > 0.5, 1).accuracy == 0.75


def test_cross_validation_does_not_train_on_the_test_fold():
    texts, labels = [f"word{index}" for index in range(20)], ["x"] * 10 + ["y"] * 10
    classifier = NaiveBayes(features=Features(keep=20))
    assert cross_validate(classifier, texts, labels).accuracy.tolist() == [0.5] * 5
    assert classifier.fit(texts, labels).predict(texts) == labels
