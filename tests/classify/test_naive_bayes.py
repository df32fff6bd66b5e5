"""Naive Bayes: its formulas, and agreement with scikit-learn."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from nlpcourse import datasets
from nlpcourse.classify import Features, NaiveBayes, naive_bayes
from nlpcourse.text import words

TEXTS, LABELS = ["win cash win", "see you", "see cash"], ["spam", "ham", "ham"]


@pytest.mark.parametrize(
    ("alpha", "expected"), [(0, [[0.75, 0], [0.25, 0]]), (0.5, [[0.7, 0.5], [0.3, 0.5]])]
)
def test_likelihoods_of_a_class_with_counts_and_of_an_empty_class(alpha, expected):
    actual = naive_bayes.estimate_likelihoods(np.array([[3.0, 0], [1, 0]]), alpha)
    assert actual == pytest.approx(np.array(expected))


def test_fit_calls_estimate_likelihoods(monkeypatch):
    monkeypatch.setattr(naive_bayes, "estimate_likelihoods", lambda counts, alpha: counts + alpha)
    classifier = NaiveBayes(alpha=10).fit(TEXTS, LABELS)
    assert classifier.probabilities.loc["win"].to_dict() == {"ham": 10, "spam": 12}


def test_predict_calls_compute_log_scores(monkeypatch):
    classifier = NaiveBayes().fit(TEXTS, LABELS)
    assert classifier.predict(["win"]) == ["spam"]
    monkeypatch.setattr(naive_bayes, "compute_log_scores", lambda *_: np.array([[0.0, -1.0]]))
    assert classifier.predict(["win"]) == ["ham"]


def test_log_likelihoods_exclude_the_prior():
    log_likelihoods = NaiveBayes().fit(TEXTS, LABELS).log_likelihoods(["win win cash"])
    assert np.exp(log_likelihoods[0]) == pytest.approx([(1 / 8) ** 2 * 2 / 8, (3 / 7) ** 2 * 2 / 7])


@pytest.mark.parametrize("order", [1, 2, 3])
@pytest.mark.parametrize("alpha", [1, 0.01])
def test_posteriors_match_scikit_learn_on_many_classes(order, alpha):
    train, test = datasets.hold_out(datasets.load("languages"))
    vectoriser = CountVectorizer(tokenizer=words, token_pattern=None, ngram_range=(1, order))
    reference = make_pipeline(vectoriser, MultinomialNB(alpha=alpha)).fit(
        train.text, train.language
    )
    classifier = NaiveBayes(alpha, Features(order)).fit(train.text, train.language)
    prefixes = test.text.str[:15]
    expected = reference.predict_proba(prefixes)
    assert np.allclose(classifier.predict_proba(prefixes), expected, rtol=0, atol=1e-9)
