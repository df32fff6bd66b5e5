"""The Bayes classifier over n-gram language models."""

import math

import pytest

from nlpcourse.classify import BayesClassifier
from nlpcourse.lm import KneserNey, NgramModel
from nlpcourse.text import characters

TEXTS, LABELS = ["win cash win", "see you", "see cash"], ["spam", "ham", "ham"]


def test_each_class_is_scored_by_its_own_ngram_model():
    classifier = BayesClassifier(3, KneserNey(), characters).fit(TEXTS, LABELS).using(order=2)
    alphabet = sorted(set("".join(TEXTS)))
    ham_model = NgramModel(2, KneserNey(), end=False, unknown="drop")
    ham_model.fit(map(list, TEXTS[1:]), alphabet)
    expected = ham_model.score(list("a zoo")).probability.to_numpy()
    assert classifier.token_probabilities("a zoo").ham.to_numpy() == pytest.approx(expected)
    empty_rows, log_probabilities = classifier.token_logs(["", "a zoo"])
    assert len(empty_rows) == 0
    assert log_probabilities[2, 0] == 0  # "z" is unknown
    assert math.exp(log_probabilities[:, 0].sum()) == pytest.approx(expected.prod())
