"""The interface that every smoother implements."""

from collections.abc import Sequence
from typing import Protocol

from nlpcourse.core.arrays import FloatArray
from nlpcourse.lm.evidence import Evidence
from nlpcourse.working import Step


class Smoother(Protocol):
    """An estimator that converts n-gram counts into probabilities."""

    def probabilities(self, evidence: Evidence) -> FloatArray:
        """Return the probability of each prediction in `evidence`, shape `(prediction_count,)`."""

    def steps(self, evidence: Evidence, events: Sequence[str]) -> list[Step]:
        """Return the calculation of the single prediction in `evidence`.

        Args:
            evidence: The counts for one prediction.
            events: Its label at each order from the unigram up, such as `["b", "b | a"]`.
        """
