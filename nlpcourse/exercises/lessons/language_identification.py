"""The exercises of lesson 2.2, Language identification."""

import math

from nlpcourse.classify import BayesClassifier
from nlpcourse.core.i18n import N_
from nlpcourse.exercises.checker import ByHand, Concept, Exercise, InCode
from nlpcourse.working import Working


def compute_posterior(log_likelihoods: dict[str, float]) -> dict[str, float]:
    maximum = max(log_likelihoods.values())
    scores = {language: math.exp(value - maximum) for language, value in log_likelihoods.items()}
    return {language: score / sum(scores.values()) for language, score in scores.items()}


def _normalise_without_shift(log_likelihoods: dict[str, float]) -> dict[str, float]:
    total = sum(map(math.exp, log_likelihoods.values()))
    return {language: math.exp(value) / total for language, value in log_likelihoods.items()}


def _normalise_without_exp(log_likelihoods: dict[str, float]) -> dict[str, float]:
    total = sum(log_likelihoods.values())
    return {language: value / total for language, value in log_likelihoods.items()}


def _shift_without_normalising(log_likelihoods: dict[str, float]) -> dict[str, float]:
    maximum = max(log_likelihoods.values())
    return {language: math.exp(value - maximum) for language, value in log_likelihoods.items()}


def _explain_posterior(prior_of_x: float, text: str = "oak") -> Working:
    # Ten letters of each language, in the proportions of the exercise's table.
    texts, prior = ["aaaakkkkoo", "aakoooonnn"], {"X": prior_of_x, "Y": 1 - prior_of_x}
    classifier = BayesClassifier(1, None, list, prior).fit(texts, ["X", "Y"])
    return classifier.explain(text, "X")


EXERCISES: dict[str, Exercise] = {
    "2.2.1": ByHand(
        lambda: _explain_posterior(0.5),
        N_("The text is four times as likely in X as in Y, so X gets four fifths."),
        mistakes={
            0.032: N_("That is P(text | X). Divide it by the sum for both languages."),
            0.016: N_("That is P(text | X)·P(X). Divide it by the sum for both languages."),
            0.2: N_("That is the posterior of Y."),
            4: N_("That is the ratio of the two. Turn it into a probability."),
        },
        hints=[
            N_("Multiply the three letters' probabilities, once for X and once for Y."),
            N_("You should have 0.032 and 0.008. What share of their sum is X's?"),
        ],
    ),
    "2.2.2": ByHand(
        lambda: _explain_posterior(0.1),
        N_(
            "The letters say 4 to 1 for X, but the prior says 9 to 1 against. Three letters are "
            "too few to overturn it."
        ),
        mistakes={
            0.8: N_(
                "That is the answer with equal priors. Multiply each language by its own first."
            ),
            0.08: N_("Multiply both languages by their priors, and only then divide by the sum."),
            0.0032: N_("That is X's score. Divide it by the sum of both scores."),
            9 / 13: N_("That is the posterior of Y."),
        },
        hints=[N_("The scores are 0.1 × 0.032 and 0.9 × 0.008.")],
    ),
    "2.2.3": InCode(
        compute_posterior,
        cases=[
            ({"X": -1.0, "Y": -1.0},),
            ({"X": -2.0, "Y": -3.0, "Z": -5.0},),
            ({"X": -2000.0, "Y": -2001.0},),
        ],
        explanation=N_(
            "Subtracting one number from every logarithm divides every score alike, so the "
            "posterior does not change."
        ),
        mistakes={
            _normalise_without_shift: N_(
                "For a long text every score rounds to 0. Subtract the largest logarithm from each "
                "before you apply `math.exp`."
            ),
            _normalise_without_exp: N_(
                "These are logarithms. Turn them back with `math.exp` before you divide."
            ),
            _shift_without_normalising: N_(
                "Now divide by the sum, so that the results add up to 1."
            ),
        },
        hints=[
            N_("`math.exp` turns a logarithm back into a score, but `math.exp(-2000)` is 0."),
            N_(
                "Only the ratios matter. Subtract `max(log_likelihoods.values())` from each "
                "logarithm first."
            ),
        ],
    ),
    "2.2.4": Concept(
        "c",
        responses={
            "a": N_("The posterior compares the 15 languages only with each other."),
            "b": N_("It would be as sure about a sentence that all 15 models find very unlikely."),
            "c": N_(
                "The posterior must sum to 1, so something wins even when every model is a poor "
                "fit. To catch that, look at how surprised the winner is."
            ),
        },
        hints=[N_("What did the posterior say about the Indonesian sentence?")],
    ),
    "2.2.5": Concept(
        "a",
        responses={
            "a": N_(
                "One character model for each label, and the highest posterior wins. The method "
                "never asks what the labels mean."
            ),
            "b": N_("The models find the telling pieces by themselves, by counting."),
            "c": N_(
                "Both genres are English, but they use its words and letters at different rates."
            ),
        },
        hints=[N_("What did we change to tell speeches from text messages?")],
    ),
    "2.2.6": ByHand(
        lambda: _explain_posterior(0.5, "oakoak"),
        N_(
            "A copy tells us nothing new, but the model multiplies 4 to 1 into 16 to 1. An n-gram "
            "model cannot see that a text repeats itself, so its posterior is overconfident."
        ),
        mistakes={
            0.8: N_(
                "A person would say so, but the model has a factor for each of the six letters."
            ),
            0.64: N_(
                "Square the two likelihoods, not the posterior, and then divide by their sum."
            ),
            0.032**2: N_("That is P(text | X). Divide it by the sum for both languages."),
            16: N_("That is the ratio of the two. Turn it into a probability."),
        },
        hints=[N_("Each likelihood is squared: 0.032² and 0.008².")],
    ),
}
