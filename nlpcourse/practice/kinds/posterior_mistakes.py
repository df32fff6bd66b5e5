"""The known mistakes in Bayes' rule with two classes."""

from collections.abc import Mapping

from nlpcourse.core.i18n import gettext
from nlpcourse.practice.seeded_random import require


def compute_posterior_mistakes(
    label: str, priors: Mapping[str, float], likelihoods: Mapping[str, float]
) -> dict[str, float]:
    """Return each diagnosis, and what its mistake gives for the posterior of `label`."""
    score, likelihood = priors[label] * likelihoods[label], likelihoods[label]
    posterior = score / sum(priors[name] * likelihoods[name] for name in priors)
    require(0.1013 < posterior < 0.8987)  # near 0 or 1, every method gives much the same result
    return {
        gettext("You left out the priors."): likelihood / sum(likelihoods.values()),
        gettext("That is the score. Divide it by the sum of both scores."): score,
        gettext(
            "That is the likelihood. Multiply by the prior, and divide by the sum."
        ): likelihood,
        gettext("That is the other posterior."): 1 - posterior,
    }
