"""Interpolated modified Kneser-Ney smoothing (Chen and Goodman, 1998), with KenLM's conventions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from nlpcourse.core.arrays import FloatArray, IntArray, safe_divide
from nlpcourse.core.i18n import gettext
from nlpcourse.core.validation import check_number, check_positive
from nlpcourse.lm.counts import NgramCounts
from nlpcourse.lm.evidence import Evidence
from nlpcourse.lm.ngram_tables import MISSING, count_leading_starts
from nlpcourse.working import Step, number

FALLBACK_DISCOUNTS = (0, 0.5, 1, 1.5)


def estimate_discounts(counts: IntArray) -> FloatArray:
    """Return the discounts for a count of 0, 1, 2, and 3 or more, shape `(4,)`.

    They are estimated from the counts of `counts`, shape `(ngram_count,)`.
    """
    _, n1, n2, n3, n4 = np.bincount(np.minimum(counts, 5), minlength=5)[:5]
    if n1 and n2 and n3:
        Y = n1 / (n1 + 2 * n2)
        discounts = np.array([0, 1 - 2 * Y * n2 / n1, 2 - 3 * Y * n3 / n2, 3 - 4 * Y * n4 / n3])
        if (discounts[1:] > 0).all():  # a discount of 0 could leave no mass for unseen tokens
            return discounts
    return np.array(FALLBACK_DISCOUNTS)


def iter_adjusted_counts(counts: NgramCounts, order: int) -> Iterator[IntArray]:
    """Yield the adjusted `counts`, shape `(ngram_count,)`, for each n from 1 to `order`.

    Below `order`, this is the continuation count c′: the number of distinct preceding tokens.
    """
    tables = counts.tables[:order]
    for n, start_counts in enumerate(count_leading_starts(tables), start=1):
        c = tables[n - 1].count
        if n < order:
            extensions = tables[n]
            continuation_counts = np.bincount(
                extensions.suffix[extensions.count > 0], minlength=len(c)
            )
            c = np.where(start_counts > 0, c, continuation_counts)  # no token precedes <s>
        yield np.where(start_counts > 1, 0, c)  # a second <s> adds no information


@dataclass(frozen=True)
class _OrderTables:
    """The statistics of one order."""

    c: IntArray  # adjusted counts, (ngram_count,)
    d: FloatArray  # discounts for a count of 0, 1, 2, and 3 or more, (4,)
    C: FloatArray  # the sum of c after each history, (history_count,)
    discount_sums: FloatArray  # the sum of d after each history, (history_count,)


class _OrderTerms(NamedTuple):
    """The terms of p = (c − d) / C + γ·(lower-order p), each `(prediction_count,)`."""

    c: IntArray
    d: FloatArray
    C: FloatArray
    gamma: FloatArray
    p: FloatArray


@dataclass(frozen=True)
class KneserNey:
    """A smoother that discounts every count, and distributes that mass by the lower order.

    Args:
        discount: One fixed discount, above 0 and at most 1. With None, three discounts are
            estimated for each order, which is modified Kneser-Ney.
    """

    discount: float | None = None

    def __post_init__(self) -> None:
        if self.discount is not None:
            check_positive("discount", self.discount)
            check_number("discount", self.discount, maximum=1)

    def __str__(self) -> str:
        if self.discount is None:
            return gettext("modified Kneser-Ney")
        return gettext("Kneser-Ney with discount d = {discount:g}", discount=self.discount)

    def _build_tables(self, counts: NgramCounts, order: int) -> list[_OrderTables]:
        tables = []
        for table, c in zip(counts.tables, iter_adjusted_counts(counts, order), strict=False):
            if self.discount is None:
                d = estimate_discounts(c)
            else:
                d = np.array([0, self.discount, self.discount, self.discount])
            C = np.bincount(table.history, c, len(table.total)).astype(float)
            discount_sums = np.bincount(table.history, d[np.minimum(c, 3)], len(C)).astype(float)
            tables.append(_OrderTables(c, d, C, discount_sums))
        return tables

    def _iter_terms(self, evidence: Evidence) -> Iterator[_OrderTerms]:
        """Apply the recurrence from the unigram up, starting from the uniform distribution."""
        counts, order = evidence.counts, len(evidence.row)
        tables = counts.get_smoother_tables(self, order, lambda: self._build_tables(counts, order))
        p = np.full(len(evidence.token), 1 / counts.V)
        for table, rows, history_rows in zip(tables, evidence.row, evidence.history, strict=True):
            c = np.where(rows == MISSING, 0, table.c[rows])
            C = np.where(history_rows == MISSING, 0, table.C[history_rows])
            d = table.d[np.minimum(c, 3)]
            gamma = np.where(C > 0, safe_divide(table.discount_sums[history_rows], C), 1)
            p = safe_divide(c - d, C) + gamma * p
            yield _OrderTerms(c, d, C, gamma, p)

    def probabilities(self, evidence: Evidence) -> FloatArray:
        """Return (c − d) / C + γ·(lower-order probability) for each prediction in `evidence`.

        The result has shape `(prediction_count,)`.
        """
        *_, top_order_terms = self._iter_terms(evidence)
        return top_order_terms.p

    def steps(self, evidence: Evidence, events: Sequence[str]) -> list[Step]:
        """Return the calculation of the one prediction in `evidence`, from the unigram up.

        `events` labels the prediction at each order.
        """
        steps = []
        lower_name, lower_p = "(1/V)", 1 / evidence.counts.V
        for level, terms in enumerate(islice(self._iter_terms(evidence), len(events))):
            c, d, C, gamma, p = (float(term[0]) for term in terms)
            name, key = f"P({events[level]})", f"order_{level + 1}"
            if C:
                prime = "" if level + 1 == len(evidence.row) else "′"
                formula = f"max(c{prime} − d, 0) / C{prime} + γ·{lower_name}"
                numerator = f"({c:.0f} − {number(d)})" if c else "0"
                numbers = f"{numerator} / {C:.0f} + {number(gamma)} × {number(lower_p)}"
                steps.append(Step(name, formula, numbers, p, key=key))
            else:
                reason = gettext("this history adds nothing")
                steps.append(Step(name, lower_name, "", p, reason, key=key))
            lower_name, lower_p = name, p
        return steps
