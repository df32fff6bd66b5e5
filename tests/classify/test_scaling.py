"""Classifiers on metadata features with large values."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax

from nlpcourse import datasets
from nlpcourse.classify import Features, LogisticRegression, NaiveBayes, metrics

VALUE_RANGES = [(0, 1e6), (-1e6, 0), (1e9, 1e9 + 100), (1.7e18, 1.8e18), (1.7e18, 1.7e18)]


def make_features(*columns):
    return Features(metadata=lambda message: {name: message[name] for name in columns})


def add_noise_column(table, low, high):
    return table.assign(value=np.random.default_rng(0).uniform(low, high, len(table)))


def measure_f1(classifier, table):
    train, test = datasets.hold_out(table)
    return metrics(test.label, classifier.fit(train, train.label).predict(test), "spam").f1


@pytest.mark.full_size
@pytest.mark.parametrize(("low", "high"), VALUE_RANGES)
def test_a_large_noise_column_leaves_the_sms_f1_unchanged(low, high):
    table = add_noise_column(datasets.load("sms-spam"), low, high)
    actual = measure_f1(LogisticRegression(features=make_features("value")), table)
    assert actual == pytest.approx(0.944, abs=0.01)


@pytest.mark.parametrize("class_count", [2, 3])
@pytest.mark.parametrize(("low", "high"), VALUE_RANGES[:4])
def test_the_gradient_is_zero_at_the_fitted_weights(messages, low, high, class_count):
    table = add_noise_column(messages, low, high)
    y = (table.label == "spam").to_numpy(int)
    y[::7] = class_count - 1
    classifier = LogisticRegression(2, make_features("value")).fit(table, y)
    residuals = softmax(classifier.scores(table), axis=1) - np.eye(class_count)[y]
    residuals = residuals[:, -len(classifier.bias) :]
    X = classifier.features.transform(table).toarray()
    X[:, -1] -= low  # the same gradient, since the residuals sum to 0
    gradient = X.T @ residuals + 2 * classifier.weights.to_numpy()
    gradient[-1] /= high - low
    assert abs(gradient).max() < 0.01
    assert abs(residuals.sum(axis=0)).max() < 0.01


def test_the_penalty_applies_to_weights_in_the_original_units():
    x, y = np.array([100.0, 120, 140, 160]), np.array([0, 1, 0, 1])
    table = pd.DataFrame({"text": "", "value": x})
    classifier = LogisticRegression(500, make_features("value")).fit(table, y)
    expected = x @ (y - classifier.predict_proba(table)[1]) / 500
    assert classifier.weights.loc["[value]", 1] == pytest.approx(expected, rel=1e-3)


def test_the_difference_between_two_timestamps_is_learned(messages):
    table = add_noise_column(messages, 1.7e9, 1.8e9)
    table["received"] = table.value + 60 * (table.label == "spam")
    assert measure_f1(LogisticRegression(features=make_features("value", "received")), table) == 1


def test_one_outlier_does_not_hide_an_informative_column(messages):
    values = 5.0 * (messages.label == "spam").to_numpy()
    values[values.argmax()] = 1e9
    classifier = LogisticRegression(features=make_features("value"))
    assert measure_f1(classifier, messages.assign(value=values)) == 1


@pytest.mark.parametrize(("low", "high"), VALUE_RANGES)
def test_naive_bayes_rejects_a_column_that_is_not_a_count(messages, low, high):
    table = add_noise_column(messages, low, high)
    with pytest.raises(ValueError, match=r"\[value\].*LogisticRegression"):
        NaiveBayes(features=make_features("value")).fit(table, table.label)


def test_naive_bayes_accepts_a_small_count(messages):
    table = add_noise_column(messages, 0, 3)
    assert measure_f1(NaiveBayes(features=make_features("value")), table) > 0.75
