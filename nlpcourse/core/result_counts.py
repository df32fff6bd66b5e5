"""Precision, recall and F1, for retrieval, classification and extraction. 0/0 counts as 0."""

from dataclasses import dataclass

import pandas as pd

from nlpcourse.core.arrays import safe_divide
from nlpcourse.core.i18n import gettext
from nlpcourse.core.validation import check_number
from nlpcourse.working import Step, Working, number


def f1_score(precision: float, recall: float) -> float:
    """Return the harmonic mean of `precision` and `recall`, or 0 if both are 0.

    >>> f1_score(1, 0.25)
    0.4
    """
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


@dataclass(frozen=True)
class ResultCounts:
    """The three counts of a result set that precision and recall need.

    Args:
        found: True positives: relevant items that were returned.
        wrong: False positives: returned items that are not relevant.
        missed: False negatives: relevant items that were not returned.
    """

    found: int
    wrong: int
    missed: int

    def __post_init__(self) -> None:
        for name, count in vars(self).items():
            check_number(name, count)

    @property
    def precision(self) -> float:
        """found / returned, or 0 if nothing is returned."""
        return float(safe_divide(self.found, self.found + self.wrong))

    @property
    def recall(self) -> float:
        """found / relevant, or 0 if nothing is relevant."""
        return float(safe_divide(self.found, self.found + self.missed))

    @property
    def f1(self) -> float:
        """2PR / (P + R), the harmonic mean of precision and recall."""
        return f1_score(self.precision, self.recall)

    def table(self, N: int) -> pd.DataFrame:
        """Return the 2 × 2 contingency table for a collection of `N` documents."""
        check_number("N", N)
        minimum = self.found + self.wrong + self.missed
        if minimum > N:
            raise ValueError(
                gettext(
                    "N={N:,} is less than found + wrong + missed. Pass N={minimum:,} or more.",
                    N=N,
                    minimum=minimum,
                )
            )
        counts = [[self.found, self.missed], [self.wrong, N - minimum]]
        return pd.DataFrame(counts, ["relevant", "not relevant"], ["returned", "not returned"])

    def explain(self) -> Working:
        """Return the calculation of precision, recall, their complements and F1.

        The steps' keys are "precision", "recall", "false_discovery_rate", "miss_rate" and "f1".
        """
        returned_count, relevant_count = self.found + self.wrong, self.found + self.missed
        P, R = number(self.precision), number(self.recall)
        steps = [
            Step(
                gettext("precision P"),
                gettext("found / returned"),
                f"{self.found} / {returned_count}",
                self.precision,
                key="precision",
            ),
            Step(
                gettext("recall R"),
                gettext("found / relevant"),
                f"{self.found} / {relevant_count}",
                self.recall,
                key="recall",
            ),
        ]
        if returned_count:
            name, value = gettext("share of wrong results"), 1 - self.precision
            steps.append(Step(name, "1 − P", f"1 − {P}", value, key="false_discovery_rate"))
        if relevant_count:
            name, value = gettext("miss rate"), 1 - self.recall
            steps.append(Step(name, "1 − R", f"1 − {R}", value, key="miss_rate"))
        numbers = f"2 × {P} × {R} / ({P} + {R})"
        steps.append(Step("F1", "2·P·R / (P + R)", numbers, self.f1, key="f1"))
        title = gettext(
            "{found} relevant found, {wrong} wrongly returned, {missed} missed", **vars(self)
        )
        return Working(title, steps, "" if self.found else gettext("0 / 0 counts as 0."))
