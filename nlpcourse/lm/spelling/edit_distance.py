"""Edit distance, with deletion, insertion, substitution and transposition."""

from dataclasses import dataclass

import numpy as np

from nlpcourse.core.arrays import BoolArray, FloatArray, IntArray
from nlpcourse.lm.spelling.batching import encode_pair


@dataclass(frozen=True)
class EditCosts:
    """The cost of each edit that ends at intended letter i and typed letter j of each pair.

    Args:
        deletion: Shape `(m + 1, pair_count)`, for intended words of up to m letters.
        insertion: Shape `(m + 1, n + 1, pair_count)`, for typed words of up to n letters.
        substitution: Shape `(m + 1, n + 1, pair_count)`. It is 0 where the letters are equal.
        transposition: Shape `(m + 1, pair_count)`.
    """

    deletion: FloatArray
    insertion: FloatArray
    substitution: FloatArray
    transposition: FloatArray


def damerau_levenshtein(x: IntArray, y: IntArray, costs: EditCosts) -> FloatArray:
    """Return the table D, where D[i, j] is the minimum cost of editing x[1..i] into y[1..j].

        D[i, j] = min(D[i − 1, j]     + deletion,
                      D[i − 1, j − 1] + substitution,
                      D[i − 2, j − 2] + transposition,  if x[i] = y[j − 1] and x[i − 1] = y[j]
                      D[i, j − 1]     + insertion)

    This is the restricted form, in which a transposed pair is not edited again.

    Args:
        x: The intended words, from `encode_words`, shape `(m + 1, pair_count)`.
        y: The typed words, shape `(n + 1, pair_count)`.
        costs: The cost of each edit.

    Returns:
        A table for each pair, shape `(m + 1, n + 1, pair_count)`.
    """
    is_equal = x[:, None] == y
    D = np.full(is_equal.shape, np.inf)
    D[0, 0] = 0
    for i, row in enumerate(D):
        # These three edits depend only on earlier rows, so each handles every j at once.
        if i >= 1:
            row[:] = D[i - 1] + costs.deletion[i]
            _keep_minimum(row[1:], D[i - 1, :-1] + costs.substitution[i, 1:])
        if i >= 2:
            is_transposed = is_equal[i, 1:-1] & is_equal[i - 1, 2:]
            _keep_minimum(row[2:], D[i - 2, :-2] + costs.transposition[i], where=is_transposed)
        for j in range(1, len(row)):
            _keep_minimum(row[j], row[j - 1] + costs.insertion[i, j])
    return D


def _keep_minimum(cells: FloatArray, values: FloatArray, where: BoolArray | bool = True) -> None:
    np.minimum(cells, values, out=cells, where=where)


def build_unit_costs(x: IntArray, y: IntArray) -> EditCosts:
    """Return a cost of 1 for every edit of `x` into `y`, shaped as for `damerau_levenshtein`."""
    substitution = (x[:, None] != y).astype(float)
    ones = np.ones(x.shape)
    return EditCosts(ones, np.ones_like(substitution), substitution, ones)


def edit_distance(intended: str, typed: str) -> int:
    """Return the fewest edits that turn `intended` into `typed`. A transposition is one edit.

    >>> edit_distance("receive", "recieve")
    1
    """
    x, y = encode_pair(intended, typed)
    return int(damerau_levenshtein(x, y, build_unit_costs(x, y))[-1, -1, 0])
