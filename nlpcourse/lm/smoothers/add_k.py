"""Add-k smoothing, which is Laplace smoothing for k = 1."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlpcourse.core.arrays import FloatArray, IntArray, safe_divide
from nlpcourse.core.i18n import gettext
from nlpcourse.core.validation import check_number
from nlpcourse.lm.evidence import Evidence
from nlpcourse.working import Step, number


def add_k(c: IntArray | FloatArray, C: IntArray | FloatArray, V: int, k: float) -> FloatArray:
    """Return (c + k) / (C + k·V), as if each of V tokens occurred k more times. 0/0 is 0.

    Args:
        c: How often each token followed its history, shape `(prediction_count,)`.
        C: How often any token followed that history, shape `(prediction_count,)`.
        V: The number of tokens that can be predicted.
        k: The pseudocount.

    >>> add_k([1, 0], [2, 2], V=3, k=1).tolist()
    [0.4, 0.2]
    """
    check_number("k", k)
    return safe_divide(np.add(c, k), np.add(C, k * V))


@dataclass(frozen=True)
class AddK:
    """A smoother that adds `k` to every count. k = 1 is Laplace's rule; k = 0 is no smoothing."""

    k: float = 1

    def __post_init__(self) -> None:
        check_number("k", self.k)

    def __str__(self) -> str:
        if self.k:
            return gettext("add-k smoothing with k = {k:g}", k=self.k)
        return gettext("no smoothing")

    def probabilities(self, evidence: Evidence) -> FloatArray:
        """Return (c + k) / (C + k·V) for each prediction in `evidence`, `(prediction_count,)`."""
        c, C = evidence.at_top_order()
        return add_k(c, C, evidence.counts.V, float(self.k))

    def steps(self, evidence: Evidence, events: Sequence[str]) -> list[Step]:
        """Return the calculation of the one prediction in `evidence`, labelled by `events`."""
        (c,), (C,) = evidence.at_top_order()
        (p,) = self.probabilities(evidence)
        k, V = number(self.k), evidence.counts.V
        name, key = f"P({events[-1]})", f"order_{len(events)}"
        if self.k > 0:
            numbers = f"({c} + {k}) / ({C} + {k} × {V})"
            return [Step(name, "(c + k) / (C + k·V)", numbers, p, key=key)]
        if C == 0:
            reason = gettext("the history was never seen, and we take 0/0 as 0")
            return [Step(name, "", "", p, reason, key=key)]
        return [Step(name, "c / C", f"{c} / {C}", p, key=key)]
