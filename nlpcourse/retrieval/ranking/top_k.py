"""Top-k selection: from scores to a ranking."""

import numpy as np

from nlpcourse.core.arrays import FloatArray, IntArray
from nlpcourse.core.validation import check_count


def select_top_k(scores: FloatArray, top: int | None) -> IntArray:
    """Return the indices of the `top` highest `scores`, highest first. Ties keep their order.

    Args:
        scores: `(score_count,)`.
        top: The maximum number of indices; None for all.

    >>> select_top_k(np.array([1.0, 3.0, 2.0, 3.0]), 3).tolist()
    [1, 3, 2]
    """
    _check_top(top)
    if top and top < len(scores):  # sort only the scores that can be in the top
        candidates = np.flatnonzero(scores >= np.partition(scores, -top)[-top])
        top_indices: IntArray = candidates[np.argsort(-scores[candidates], kind="stable")[:top]]
        return top_indices
    return np.argsort(-scores, kind="stable")[:top]


def select_top_k_per_row(scores: FloatArray, top: int | None) -> tuple[IntArray, IntArray]:
    """Apply `select_top_k` to the positive scores in each row of `scores`.

    Args:
        scores: `(row_count, column_count)`.
        top: The maximum number of entries for each row; None for all.

    Returns:
        The row and column indices, each `(entry_count,)`, sorted by row and then by rank.
    """
    _check_top(top)
    row_count, column_count = scores.shape
    thresholds = np.full((row_count, 1), np.finfo(float).smallest_subnormal)
    if top and column_count >= (group_count := max(8 * top, column_count // 32)):
        # If `top` groups of columns each reach a score, then no lower score can be in the top.
        grouped_column_count = column_count - column_count % group_count
        groups = scores[:, :grouped_column_count].reshape(row_count, -1, group_count)
        thresholds = np.maximum(thresholds, np.sort(groups.max(axis=1))[:, [-top]])
    rows, columns = np.divmod(np.flatnonzero(scores >= thresholds), column_count)
    columns = columns[np.lexsort((-scores[rows, columns], rows))]
    indices_in_row = np.arange(len(rows)) - rows.searchsorted(rows)
    is_kept = indices_in_row < (column_count if top is None else top)
    return rows[is_kept], columns[is_kept]


def _check_top(top: int | None) -> None:
    if top is not None:
        check_count("top", top)
