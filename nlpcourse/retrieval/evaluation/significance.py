"""The paired randomisation test: whether two systems differ by more than chance."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from nlpcourse.core.arrays import FloatArray
from nlpcourse.core.i18n import gettext
from nlpcourse.working import Step, Working

MAX_PERMUTATION_COUNT = 2**14
SIGNIFICANCE_LEVEL = 0.05
_RELATIVE_TOLERANCE = 1e-12  # of the largest score; a smaller difference is rounding error


@dataclass(frozen=True)
class PairedTest:
    """The result of `paired_test`: the second system against the first.

    Args:
        difference: The mean of second − first.
        wins: The number of queries on which the second system scores higher.
        losses: The number on which it scores lower.
        ties: The number on which the scores are equal.
        p: The two-sided p-value.
        is_exact: Whether every permutation was enumerated, and not a random sample.
        null_distribution: The difference under each permutation, `(permutation_count,)`.
    """

    difference: float
    wins: int
    losses: int
    ties: int
    p: float
    is_exact: bool = field(repr=False)
    null_distribution: FloatArray = field(repr=False, compare=False)

    @property
    def is_significant(self) -> bool:
        """Whether p is below the conventional 0.05."""
        return self.p < SIGNIFICANCE_LEVEL

    @property
    def p_label(self) -> str:
        """The p-value for display. Sampled permutations cannot resolve one below 0.001."""
        return "p < 0.001" if self.p < 0.001 else f"p = {self.p:.2g}"

    def __repr__(self) -> str:
        return gettext(
            "difference {difference:+.4f}: better on {wins}, worse on {losses}, "
            "the same on {ties} of the queries; {p_label}",
            difference=self.difference,
            wins=self.wins,
            losses=self.losses,
            ties=self.ties,
            p_label=self.p_label,
        )

    def explain(self) -> Working:
        """Return the calculation of the p-value. The steps' keys are "difference" and "p"."""
        permutation_count = len(self.null_distribution)
        steps = [
            Step(
                gettext("difference"),
                gettext("mean of second − first"),
                "",
                self.difference,
                key="difference",
            ),
            Step(
                "p",
                gettext("patterns with a difference this large, either way / patterns"),
                f"{round(self.p * permutation_count)} / {permutation_count}",
                self.p,
                key="p",
            ),
        ]
        if self.is_exact:
            return Working(gettext("Swapping scores in every pattern"), steps)
        return Working(gettext("Swapping scores in a random pattern"), steps)


def paired_test(first: ArrayLike, second: ArrayLike, seed: int = 0) -> PairedTest:
    """Run the two-sided randomisation test on two systems' scores for the same queries.

    Under the null hypothesis, swapping the two scores of a query changes nothing. The p-value is
    the fraction of such permutations whose difference is at least as large as the observed one.

    Args:
        first: The first system's scores, `(query_count,)`.
        second: The second system's scores, `(query_count,)`. Two Series are paired by index.
        seed: The seed for sampling permutations, when more than 14 queries differ.

    >>> paired_test([0.1, 0.2, 0.3], [0.4, 0.4, 0.4]).p  # 2 of the 8 permutations
    0.25
    """
    scores = _pair_scores(first, second)
    query_count = scores.shape[1]
    tolerance = _RELATIVE_TOLERANCE * abs(scores).max()
    differences = scores[1] - scores[0]
    differences = differences[abs(differences) > tolerance]

    is_exact = 2 ** len(differences) <= MAX_PERMUTATION_COUNT
    sums = (
        _enumerate_signed_sums(differences) if is_exact else _sample_signed_sums(differences, seed)
    )
    sums[0] = observed_sum = differences.sum()  # it is one of the permutations, so p is never 0
    return PairedTest(
        difference=float(observed_sum / query_count),
        wins=int((differences > 0).sum()),
        losses=int((differences < 0).sum()),
        ties=query_count - len(differences),
        p=float(np.mean(abs(sums) >= abs(observed_sum) - tolerance * query_count)),
        is_exact=is_exact,
        null_distribution=sums / query_count,
    )


def _enumerate_signed_sums(differences: FloatArray) -> FloatArray:
    """Return the sum of `differences` under every choice of signs, with all positive first."""
    sums: FloatArray = np.zeros(1)
    for difference in differences:
        sums = np.concatenate([sums + difference, sums - difference])
    return sums


def _sample_signed_sums(differences: FloatArray, seed: int) -> FloatArray:
    rng, sums = np.random.default_rng(seed), np.zeros(MAX_PERMUTATION_COUNT)
    for difference in differences:
        signs = 2 * rng.integers(2, size=MAX_PERMUTATION_COUNT, dtype=np.int8) - 1
        sums += difference * signs
    return sums


def _pair_scores(first: ArrayLike, second: ArrayLike) -> FloatArray:
    """Validate both systems' scores, and return them aligned, `(2, query_count)`."""
    if isinstance(first, pd.Series) and isinstance(second, pd.Series):
        if unpaired_ids := set(first.index) ^ set(second.index):
            raise ValueError(
                gettext(
                    "Only one of first and second has a score for query={query!r}. "
                    "Evaluate both systems on the same queries.",
                    query=min(unpaired_ids, key=str),
                )
            )
        second = second.reindex(first.index)
    first, second = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    if first.ndim != 1 or first.shape != second.shape or not len(first):
        raise ValueError(
            gettext(
                "first has the shape {first_shape} and second has the shape {second_shape}. "
                "Pass one column for each system, with a score for every query.",
                first_shape=first.shape,
                second_shape=second.shape,
            )
        )
    scores = np.array([first, second])
    if not np.isfinite(scores).all():
        raise ValueError(
            gettext(
                "first or second has the score {score}. Pass a finite score for every query.",
                score=scores[~np.isfinite(scores)][0],
            )
        )
    return scores
