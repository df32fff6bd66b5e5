"""Logistic regression: a weight for every feature, chosen to maximise the labels' likelihood."""

from copy import copy
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import log_softmax, softmax

from nlpcourse.classify.base import Classifier
from nlpcourse.classify.features import Features, resolve_features
from nlpcourse.classify.messages import Message, Messages, check_class, encode_labels
from nlpcourse.classify.scaling import Whitening, find_large_columns
from nlpcourse.classify.working import explain_softmax, explain_weighted_sum
from nlpcourse.core.arrays import BoolArray, FloatArray, IntArray
from nlpcourse.core.i18n import gettext
from nlpcourse.core.optimisation import ConvergenceError, minimize_lbfgs
from nlpcourse.core.validation import check_positive
from nlpcourse.working import Working

LBFGS_TOLERANCE = 1e-9
MAX_RESTARTS = 50
RESTART_TOLERANCE = 1e-6  # the relative decrease in the loss at which restarts stop


def compute_class_scores(X: sparse.csr_array, weights: FloatArray) -> FloatArray:
    """Return z = w·x + b for each message and class, with shape (message_count, class_count).

    Args:
        X: Feature values, with shape (message_count, feature_count).
        weights: A row per feature and then a row of biases, with shape (feature_count + 1,
            class_count). Two classes have only one column: the first class scores 0, so that the
            softmax is the sigmoid.
    """
    z: FloatArray = X @ weights[:-1] + weights[-1]
    if z.shape[1] == 1:
        z = np.column_stack([np.zeros(len(z)), z])
    return np.asfortranarray(z)  # NumPy then sums each short row many times faster


def compute_loss_and_gradient(
    weights: FloatArray, X: sparse.csr_array, y: IntArray, penalty: float | FloatArray
) -> tuple[float, FloatArray]:
    """Return −Σ ln P(true class) + (penalty / 2)·Σ w², and its gradient, shaped like `weights`.

    Args:
        weights: The weights and biases, as in `compute_class_scores`. Biases are not penalised.
        X: Feature values, with shape (message_count, feature_count).
        y: The true class index of each message, with shape (message_count,).
        penalty: The L2 coefficient: a number, or an array of shape (feature_count, 1).
    """
    w, rows = weights[:-1], np.arange(len(y))
    log_probabilities = log_softmax(compute_class_scores(X, weights), axis=1)
    loss = -log_probabilities[rows, y].sum() + (penalty * w**2).sum() / 2
    residuals = np.exp(log_probabilities)
    residuals[rows, y] -= 1  # the predicted distribution minus the one-hot label
    residuals = residuals[:, -weights.shape[1] :]  # of two classes, only the second has weights
    return loss, np.vstack([X.T @ residuals + penalty * w, residuals.sum(axis=0)])


def fit_weights(
    X: sparse.csr_array,
    y: IntArray,
    penalty: float,
    start: FloatArray | None = None,
    is_metadata: BoolArray | None = None,
) -> FloatArray:
    """Return the weights that minimise the loss, in the layout of `compute_class_scores`.

    Args:
        X: Feature values, with shape (message_count, feature_count).
        y: The true class index of each message, with shape (message_count,).
        penalty: The L2 coefficient.
        start: The initial weights, by default zeros. A start near the minimum saves time.
        is_metadata: A mask, of shape (feature_count,), of the columns that may need whitening; by
            default, all. N-gram counts share one unit, and converge faster without it.
    """
    if start is None:
        class_count = y.max() + 1
        start = np.zeros((X.shape[1] + 1, 1 if class_count == 2 else class_count))
    is_large = find_large_columns(X)
    if is_metadata is not None:
        is_large &= is_metadata
    if is_large.any():
        return _minimize_whitened_loss(start, X, y, penalty, is_large)
    return _minimize_loss(start, X, y, penalty)


def _minimize_loss(
    start: FloatArray, X: sparse.csr_array, y: IntArray, penalty: float | FloatArray
) -> FloatArray:
    def evaluate_loss(flat_weights: FloatArray) -> tuple[float, FloatArray]:
        loss, gradient = compute_loss_and_gradient(flat_weights.reshape(start.shape), X, y, penalty)
        return loss, gradient.ravel()

    return minimize_lbfgs(evaluate_loss, start.ravel(), tol=LBFGS_TOLERANCE).reshape(start.shape)


def _minimize_whitened_loss(
    weights: FloatArray, X: sparse.csr_array, y: IntArray, penalty: float, is_large: BoolArray
) -> FloatArray:
    """Minimise the same loss in whitened variables: L-BFGS stalls on values such as 10⁶.

    A row is weighted by its curvature p·(1 − p), and each restart measures that again, so an
    outlier that is already classified with certainty stops determining its column's scale.
    """
    previous_loss = np.inf
    for _ in range(MAX_RESTARTS):
        p = softmax(compute_class_scores(X, weights), axis=1)
        curvature = (p * (1 - p)).sum(axis=1) + np.finfo(float).tiny
        whitening = Whitening(X, is_large, row_weights=curvature)
        penalties = penalty * whitening.scale**-2
        start = whitening.transform_weights(weights)
        whitened_weights = _minimize_loss(start, whitening.X, y, penalties)
        weights = whitening.restore_weights(whitened_weights)
        loss, _ = compute_loss_and_gradient(whitened_weights, whitening.X, y, penalties)
        if previous_loss - loss <= RESTART_TOLERANCE * max(loss, 1):
            return weights
        previous_loss = loss
    raise ConvergenceError(
        gettext(
            "Training did not converge in {restart_count} restarts, with feature values up to "
            "{maximum:g}. Rescale the largest features, for example with math.log1p.",
            restart_count=MAX_RESTARTS,
            maximum=abs(X.data).max(),
        )
    )


class LogisticRegression(Classifier):
    """A linear classifier that learns a weight for each feature, with L2 regularisation.

    Args:
        penalty: The L2 coefficient, which is scikit-learn's alpha, or 1 / C. A larger value keeps
            the weights smaller.
        features: The features to weight. The default is `Features()`.
    """

    def __init__(self, penalty: float = 1, features: Features | None = None) -> None:
        if isinstance(penalty, Features):
            raise TypeError(
                gettext(
                    "penalty must be a number, not Features. "
                    "Write LogisticRegression(features=...)."
                )
            )
        check_positive("penalty", penalty)
        self.penalty = penalty
        self.features = resolve_features(features)

    def _fit(self, messages: Messages, labels: list[Any]) -> None:
        self.features = copy(self.features)
        X = self.features.fit_transform(messages, labels)
        y, self._classes = encode_labels(labels, X.shape[0])
        self._weights = fit_weights(X, y, self.penalty, is_metadata=self.features.is_metadata)

    @property
    def weights(self) -> pd.DataFrame:
        """A row per feature and a column per class. Of two classes, only the second has one."""
        classes = self.bias.index
        return pd.DataFrame(self._weights[:-1], self.features.names, classes)

    @property
    def bias(self) -> pd.Series:
        """The constant term of each weighted sum, for the same classes as `weights`."""
        classes = self._require_classes()
        return pd.Series(self._weights[-1], classes[-self._weights.shape[1] :], name="bias")

    def scores(self, messages: Messages) -> FloatArray:
        """Return z = w·x + b for `messages`, with shape (message_count, class_count).

        It is ln P(class | message) plus a constant in each row.
        """
        self._require_classes()
        return compute_class_scores(self.features.transform(messages), self._weights)

    def explain(self, message: Message, label: Any = None) -> Working:
        """Return the calculation of P(`label` | `message`).

        The default `label` is the second of two classes, or the predicted one of three or more.
        The steps' keys are "bias", "feature:NAME", "other_features", "z" and "posterior:LABEL".
        """
        is_binary = len(self.classes) == 2
        (z,) = self.scores([message])
        if label is None:
            label = self.classes[1 if is_binary else z.argmax()]
        check_class(label, self.classes)
        weighted_class = self.classes[1] if is_binary else label
        columns = self.features.transform([message]).indices
        weights = self.weights[weighted_class].to_numpy()[columns]
        steps = explain_weighted_sum(self.features.of(message), weights, self.bias[weighted_class])
        steps += explain_softmax(z, self.classes.tolist().index(label), label)
        title = gettext(
            "Logistic regression, with weights that push towards {label}", label=weighted_class
        )
        return Working(title, steps)
