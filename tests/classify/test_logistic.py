"""Logistic regression: its gradient, its predictions and its explanation."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn import linear_model

from nlpcourse import datasets
from nlpcourse.classify import Features, LogisticRegression
from nlpcourse.classify.logistic import compute_loss_and_gradient


@pytest.mark.parametrize(("class_count", "column_count"), [(2, 1), (3, 3)])
def test_gradient_matches_finite_differences(messages, class_count, column_count):
    X, y = Features().fit_transform(messages[:6]), np.arange(6) % class_count
    weights = np.random.default_rng(0).normal(size=(X.shape[1] + 1, column_count))

    def compute_loss(flat_weights):
        return compute_loss_and_gradient(flat_weights.reshape(weights.shape), X, y, 0.5)[0]

    _, gradient = compute_loss_and_gradient(weights, X, y, 0.5)
    expected = approx_fprime(weights.ravel(), compute_loss, 1e-6)
    assert gradient.ravel() == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("penalty", [0.1, 3])
@pytest.mark.parametrize("label_column", ["label", "sender"])
def test_posteriors_match_scikit_learn_and_the_explanation(messages, label_column, penalty):
    train, test = datasets.hold_out(messages)
    classifier = LogisticRegression(penalty).fit(train, train[label_column])
    reference = linear_model.LogisticRegression(C=1 / penalty, tol=1e-10, max_iter=5000)
    reference.fit(classifier.features.transform(train), train[label_column])
    posteriors = classifier.predict_proba(test)
    expected = reference.predict_proba(classifier.features.transform(test))
    assert np.allclose(posteriors, expected, rtol=0, atol=1e-3)
    for label in posteriors.columns:
        *terms, z_step, posterior_step = classifier.explain(test.text.iloc[0], label).steps
        assert posterior_step.value == pytest.approx(posteriors[label].iloc[0])
        assert sum(step.value for step in terms) == pytest.approx(z_step.value)


@pytest.mark.usefixtures("pseudo_locale")
def test_step_keys_do_not_depend_on_the_locale():
    text = "a b c d e f g h i j k"
    working = LogisticRegression().fit([text, "z"], ["spam", "ham"]).explain(text)
    feature_keys = [f"feature:{word}" for word in "abcdefghij"]
    expected = ["bias", *feature_keys, "other_features", "z", "posterior:spam"]
    assert [step.key for step in working.steps] == expected
