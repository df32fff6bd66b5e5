"""Whitening of large features, so that L-BFGS converges whatever their units."""

import numpy as np
from scipy import sparse

from nlpcourse.core.arrays import BoolArray, FloatArray

MAX_UNSCALED_RMS = 10


def find_large_columns(X: sparse.csr_array) -> BoolArray:
    """Return a mask of the columns of `X` whose root mean square exceeds `MAX_UNSCALED_RMS`.

    `X` has shape (message_count, feature_count), and the mask has shape (feature_count,).
    """
    sum_of_squares = np.bincount(X.indices, X.data**2, minlength=X.shape[1])
    return sum_of_squares > X.shape[0] * MAX_UNSCALED_RMS**2


class Whitening:
    """A change of variables that centres, decorrelates and scales some columns of `X`.

    `self.X` is `X` in the new variables, with the whitened columns last. The rotation leaves Σ w²
    unchanged, so a weight's penalty needs only to be divided by the square of its entry in
    `self.scale`, which has shape (feature_count, 1).

    Args:
        X: Feature values, with shape (message_count, feature_count).
        is_large: A mask of the columns to whiten, with shape (feature_count,).
        row_weights: Each row's weight in the mean and covariance, with shape (message_count,).
    """

    def __init__(self, X: sparse.csr_array, is_large: BoolArray, row_weights: FloatArray) -> None:
        self._is_large = is_large
        self._small_count = int((~is_large).sum())
        values = X[:, is_large].toarray()
        row_weights = row_weights / row_weights.sum()
        origin = values[row_weights.argmax()]  # so that a constant column centres to exactly 0
        self._centre = origin + row_weights @ (values - origin)
        values -= self._centre
        weighted_values = np.sqrt(row_weights)[:, None] * values
        _, deviations, self._axes = np.linalg.svd(weighted_values, full_matrices=False)
        deviations = np.maximum(deviations, 1)
        whitened = sparse.csr_array(values @ self._axes.T / deviations)
        self.X: sparse.csr_array = sparse.hstack([X[:, ~is_large], whitened], format="csr")
        self.scale: FloatArray = np.concatenate([np.ones(self._small_count), deviations])[:, None]

    def transform_weights(self, weights: FloatArray) -> FloatArray:
        """Return the weights that give `self.X` the scores that `weights` give the original `X`.

        Both have shape (feature_count + 1, column_count), with the biases in the last row.
        """
        w, biases = weights[:-1], weights[-1]
        small_weights, large_weights = w[~self._is_large], w[self._is_large]
        scaled_weights = np.vstack([small_weights, self._axes @ large_weights]) * self.scale
        return np.vstack([scaled_weights, biases + self._centre @ large_weights])

    def restore_weights(self, weights: FloatArray) -> FloatArray:
        """Invert `transform_weights`: return `weights` in the original variables.

        Both have shape (feature_count + 1, column_count).
        """
        small_weights, rotated_weights = np.split(weights[:-1] / self.scale, [self._small_count])
        w = np.empty((len(self._is_large), weights.shape[1]))
        w[~self._is_large] = small_weights
        w[self._is_large] = self._axes.T @ rotated_weights
        return np.vstack([w, weights[-1] - self._centre @ w[self._is_large]])
