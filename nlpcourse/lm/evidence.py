"""The counts that a smoother needs for a batch of predictions."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from nlpcourse.core.arrays import BoolArray, IntArray

if TYPE_CHECKING:
    from nlpcourse.lm.counts import NgramCounts


@dataclass(frozen=True)
class Evidence:
    """The n-gram counts for a batch of predictions: a row per order, a column per prediction.

    Args:
        counts: The counts of the training corpus.
        token: The id of each predicted token, shape `(prediction_count,)`.
        order: The highest order that each prediction's context allows, `(prediction_count,)`.
        history: The history's table row, or `MISSING`, shape `(model_order, prediction_count)`.
        row: The n-gram's table row, or `MISSING`, shape `(model_order, prediction_count)`.
        count: c, how often the token followed the history, `(model_order, prediction_count)`.
        total: C, how often any token followed the history, `(model_order, prediction_count)`.
    """

    counts: "NgramCounts"
    token: IntArray
    order: IntArray
    history: IntArray
    row: IntArray
    count: IntArray
    total: IntArray

    def at_top_order(self) -> tuple[IntArray, IntArray]:
        """Return c and C for each prediction's longest history, each `(prediction_count,)`."""
        indices = self.order - 1, np.arange(len(self.token))
        return self.count[indices], self.total[indices]

    def __getitem__(self, predictions: IntArray | BoolArray | slice) -> "Evidence":
        arrays = (self.token, self.order, self.history, self.row, self.count, self.total)
        return Evidence(self.counts, *(array[..., predictions] for array in arrays))
