"""Perplexity and surprisal, from the probability that a model gave to each token of a text."""

import numpy as np

from nlpcourse.core.arrays import FloatArray
from nlpcourse.core.i18n import gettext

_ROUNDING_TOLERANCE = 1e-5  # by which a computed probability may exceed 1


def perplexity(probabilities: FloatArray) -> float:
    """Return the inverse geometric mean of `probabilities`, shape `(token_count,)`.

    A single probability of 0 makes the result infinite.

    >>> round(perplexity([1 / 2, 1 / 8]), 6)
    4.0
    """
    _check_probabilities(probabilities)
    if not np.size(probabilities):
        raise ValueError(gettext("probabilities is empty. Pass at least one probability."))
    return float(np.exp(-safe_log(probabilities).mean()))


def surprise(probabilities: FloatArray) -> FloatArray:
    """Return the surprisal −log₂ p of each of `probabilities`, in bits. It is infinite for 0.

    The result has the shape of `probabilities`.

    >>> surprise([1 / 2, 1 / 4]).tolist()
    [1.0, 2.0]
    """
    _check_probabilities(probabilities)
    with np.errstate(divide="ignore"):
        bits: FloatArray = np.log2(np.divide(1, probabilities))
    return bits


def safe_log(probabilities: FloatArray) -> FloatArray:
    """Return the natural logarithm of `probabilities`, of any shape: −∞ for 0, with no warning."""
    with np.errstate(divide="ignore"):
        return np.log(probabilities)


def _check_probabilities(probabilities: FloatArray) -> None:
    p, maximum = np.asarray(probabilities), 1 + _ROUNDING_TOLERANCE
    if p.dtype.kind not in "iuf" or not 0 <= p.min(initial=0) <= p.max(initial=0) <= maximum:
        raise ValueError(
            gettext(
                "probabilities={probabilities!r:.60} is invalid. "
                "Pass a list of numbers from 0 to 1.",
                probabilities=probabilities,
            )
        )
