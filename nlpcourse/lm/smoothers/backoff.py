"""Backoff smoothing, which uses the longest n-gram whose count reaches a threshold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlpcourse.core.arrays import FloatArray, IntArray, safe_divide
from nlpcourse.core.i18n import gettext
from nlpcourse.core.validation import check_number, check_positive
from nlpcourse.lm.counts import NgramCounts
from nlpcourse.lm.evidence import Evidence
from nlpcourse.working import Step, number

MIN_PROBABILITY_MASS = 1e-12  # anything smaller is rounding error


@dataclass(frozen=True, kw_only=True)
class Backoff:
    """The backoff recurrence. Subclasses define the discount d and the backoff weight α.

        P(token | history) = (c − d) / C                       if c ≥ threshold
                           = α · P(token | shorter history)    otherwise

    Args:
        threshold: The minimum count at which an n-gram is used.
    """

    threshold: int = 1

    def __post_init__(self) -> None:
        check_number("threshold", self.threshold, minimum=1)

    def order_used(self, evidence: Evidence) -> IntArray:
        """Return the order, at least 1, at which each prediction in `evidence` stops backing off.

        The result has shape `(prediction_count,)`.
        """
        # Shortening an n-gram never lowers its count, so the orders that qualify are contiguous.
        higher_order_count: IntArray = (evidence.count[1:] >= self.threshold).sum(axis=0)
        return 1 + higher_order_count

    def costs(self, evidence: Evidence) -> tuple[FloatArray, FloatArray]:
        """Return the discounts d and weights α for `evidence`, each `(order, prediction_count)`."""
        raise NotImplementedError

    def _estimate_all_orders(
        self, evidence: Evidence, discount: FloatArray, alpha: FloatArray
    ) -> FloatArray:
        p = safe_divide(evidence.count - discount, evidence.total)
        for level in range(1, len(p)):
            is_frequent = evidence.count[level] >= self.threshold
            p[level] = np.where(is_frequent, p[level], alpha[level] * p[level - 1])
        return p

    def probabilities(self, evidence: Evidence) -> FloatArray:
        """Return each prediction's estimate at the order used, times α for each higher order.

        The result has one value for each prediction in `evidence`, shape `(prediction_count,)`.
        """
        p: FloatArray = self._estimate_all_orders(evidence, *self.costs(evidence))[-1]
        return p

    def steps(self, evidence: Evidence, events: Sequence[str]) -> list[Step]:
        """Return the calculation of the one prediction in `evidence`, from the order used upwards.

        `events` labels the prediction at each order.
        """
        discount, alpha = self.costs(evidence)
        p = self._estimate_all_orders(evidence, discount, alpha)[:, 0]
        order_used = self.order_used(evidence)[0]
        level = order_used - 1
        c, C, d = evidence.count[level, 0], evidence.total[level, 0], discount[level, 0]
        formula, numbers, reason = "c / C", f"{c} / {C}", ""
        if d:
            formula, numbers = "(c − d) / C", f"({c} − {number(d)}) / {C}"
        elif order_used > 1 and isinstance(self, Katz):
            reason = gettext("no token backs off from this history, so nothing is taken")
        name = f"P({events[level]})"
        steps = [Step(name, formula, numbers, p[level], reason, key=f"order_{order_used}")]
        for level in range(order_used, len(events)):
            name, formula = f"P({events[level]})", f"α·P({events[level - 1]})"
            numbers = f"{number(alpha[level, 0])} × {number(p[level - 1])}"
            steps.append(Step(name, formula, numbers, p[level], key=f"order_{level + 1}"))
        return steps


@dataclass(frozen=True)
class StupidBackoff(Backoff):
    """Backoff with a fixed weight and no discount. Its results are scores that do not sum to 1.

    Args:
        alpha: The weight α for each order that is skipped, above 0 and at most 1.
        threshold: The minimum count at which an n-gram is used.
    """

    alpha: float = 0.4

    def __post_init__(self) -> None:
        super().__post_init__()
        check_positive("alpha", self.alpha)
        check_number("alpha", self.alpha, maximum=1)

    def __str__(self) -> str:
        return gettext(
            "backoff with threshold {threshold}, no discount and α = {alpha:g}",
            threshold=self.threshold,
            alpha=self.alpha,
        )

    def costs(self, evidence: Evidence) -> tuple[FloatArray, FloatArray]:
        """Return d = 0 and the fixed α for `evidence`, each `(order, prediction_count)`."""
        has_history = np.arange(len(evidence.count))[:, None] < evidence.order
        return np.zeros(has_history.shape), np.where(has_history, self.alpha, 1.0)


@dataclass(frozen=True)
class Katz(Backoff):
    """Backoff that discounts each count it uses, and gives that mass to the tokens that back off.

    Args:
        discount: The absolute discount d, above 0 and below 1.
        threshold: The minimum count at which an n-gram is used.
    """

    discount: float = 0.5

    def __post_init__(self) -> None:
        super().__post_init__()
        check_positive("discount", self.discount, below=1)

    def __str__(self) -> str:
        return gettext(
            "Katz backoff with threshold {threshold} and discount d = {discount:g}",
            threshold=self.threshold,
            discount=self.discount,
        )

    def costs(self, evidence: Evidence) -> tuple[FloatArray, FloatArray]:
        """Return the discounts d and weights α for `evidence`, each `(order, prediction_count)`."""
        discount, alpha = np.zeros(evidence.count.shape), np.ones(evidence.count.shape)
        counts, order = evidence.counts, len(discount)
        tables = counts.get_smoother_tables(self, order, lambda: self._build_tables(counts, order))
        for level, (discount_by_history, alpha_by_history) in enumerate(tables, start=1):
            is_seen = evidence.total[level] > 0
            history_rows = evidence.history[level, is_seen]
            discount[level, is_seen] = discount_by_history[history_rows]
            alpha[level, is_seen] = alpha_by_history[history_rows]
        return discount, alpha

    def _build_tables(self, counts: NgramCounts, order: int) -> list[tuple[FloatArray, FloatArray]]:
        """Return d and α, each `(history_count,)`, for each order from 2 to `order`."""
        tables = []
        p = safe_divide(counts.tables[0].count, counts.tables[0].total)
        for table in counts.tables[1:order]:
            is_frequent = table.count >= self.threshold
            history_count = len(table.total)
            # The lower order's probability for the tokens that back off to it.
            lower_mass = 1 - np.bincount(
                table.history, is_frequent * p[table.suffix], history_count
            )
            # If no token backs off, discounted mass could not be redistributed.
            discount = np.where(lower_mass > MIN_PROBABILITY_MASS, self.discount, 0.0)
            discounted_counts = is_frequent * (table.count - discount[table.history])
            p = safe_divide(discounted_counts, table.total[table.history])
            remaining_mass = 1 - np.bincount(table.history, p, history_count)
            alpha = safe_divide(remaining_mass, np.where(discount > 0, lower_mass, 0.0))
            tables.append((discount, alpha))
        return tables
