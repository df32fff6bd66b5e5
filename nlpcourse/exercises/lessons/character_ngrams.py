"""The exercises of lesson 2.1, Character n-grams."""

import math
from fractions import Fraction
from itertools import pairwise

from nlpcourse.core.i18n import N_
from nlpcourse.exercises.checker import ByHand, Concept, Exercise, InCode
from nlpcourse.lm import NgramModel
from nlpcourse.lm.worked_examples import explain_parameters, explain_perplexity

TRAINING_TEXTS = ["see", "set", "tee"]
BIGRAM_TABLE = {
    ("<s>", "a"): 0.5,
    ("a", "a"): 0.2,
    ("a", "b"): 0.4,
    ("a", "</s>"): 0.4,
    ("b", "</s>"): 0.9,
}


def compute_probability(text: str, table: dict[tuple[str, str], float]) -> float:
    probability = 1.0
    for pair in pairwise(["<s>", *text, "</s>"]):
        probability *= table.get(pair, 0)
    return probability


EXERCISES: dict[str, Exercise] = {
    "2.1.1": ByHand(
        lambda: NgramModel(2).fit(map(list, TRAINING_TEXTS)).explain_sentence(list("set")),
        N_("Three letters make four predictions, because the text must also end."),
        mistakes={
            2 / 15: N_("One factor is missing: the text ends, so multiply by P(</s> | t)."),
            1 / 10: N_("One factor is missing: the first letter has a history too, P(s | <s>)."),
            1 / 5: N_("Two factors are missing: P(s | <s>) and P(</s> | t)."),
            1 / 9: N_("As a history, e occurs five times. Count the two that </s> follows."),
            1 / 3: N_("That is the share of the words that are “set”. Go letter by letter."),
        },
        hints=[
            N_("Multiply P(s | <s>), P(e | s), P(t | e) and P(</s> | t)."),
            N_("e is followed by e twice, by t once and by </s> twice."),
        ],
    ),
    "2.1.2": ByHand(
        lambda: explain_parameters(V=30, n=4),
        N_("There are 30³ histories, and each needs a probability for all 30 symbols."),
        mistakes={
            30**3: N_("That is the number of histories. Each has 30 possible next symbols."),
            4**30: N_("The other way round: there are 30 choices in each of 4 places."),
            26: N_("In Python, `^` is not a power. Write `30**4`."),
            31**4: N_("This question leaves out <s> and </s>."),
            4 * 30: N_("The choices multiply: 30 for the first place, times 30 for the second, …"),
        },
        hints=[N_("How many different strings of four symbols are there?")],
        rounding="none",
    ),
    "2.1.3": InCode(
        compute_probability,
        cases=[
            ("a", BIGRAM_TABLE),
            ("ab", BIGRAM_TABLE),
            ("aaab", BIGRAM_TABLE),
            ("ba", BIGRAM_TABLE),
        ],
        explanation=N_(
            "That is the chain rule with the Markov assumption: one factor for each pair."
        ),
        mistakes={
            lambda text, table: math.prod(
                table.get(pair, 0) for pair in pairwise(["<s>", *text])
            ): N_("The last factor is missing: the probability of </s>."),
            lambda text, table: math.prod(
                table.get(pair, 0) for pair in pairwise([*text, "</s>"])
            ): N_("The first factor is missing: the first letter comes after <s>."),
            lambda text, table: math.prod(table.get(pair, 0) for pair in pairwise(text)): N_(
                "Put <s> before the text and </s> after it."
            ),
            lambda text, table: math.prod(
                table[pair] for pair in pairwise(["<s>", *text, "</s>"])
            ): N_("A pair that is not in the table has probability 0. Use `table.get(pair, 0)`."),
        },
        hints=[
            N_('Start from the list `["<s>", *text, "</s>"]`.'),
            N_("`pairwise` gives each token with the next. Multiply their entries in the table."),
        ],
    ),
    "2.1.4": Concept(
        "b",
        responses={
            "a": N_("That would be a bigram model, which remembers one character."),
            "b": N_(
                "Of the five characters, one is predicted and four are remembered. The order of a "
                "Markov chain is how many it remembers."
            ),
            "c": N_("One of the five characters is the one being predicted."),
        },
        hints=[N_("How many characters are in the history?")],
    ),
    "2.1.5": ByHand(
        lambda: NgramModel(3).fit(map(list, TRAINING_TEXTS)).explain_sentence(list("set")),
        N_(
            "With a longer history, this model can write only its three training texts, at 1/3 "
            "each."
        ),
        mistakes={
            1 / 15: N_("That is the bigram answer. Now each history has two tokens."),
            1 / 2: N_("The first letter has a factor too: P(s | <s> <s>)."),
            1 / 6: N_("“e t” occurs once as a history, and </s> follows it."),
        },
        hints=[N_("Multiply P(s | <s> <s>), P(e | <s> s), P(t | s e) and P(</s> | e t).")],
    ),
    "2.1.6": ByHand(
        lambda: explain_perplexity([Fraction(1, 3), Fraction(1, 9), Fraction(1, 27)]),
        N_("The model hesitated among 3, 9 and 27 choices, and 9 is their geometric mean."),
        mistakes={
            729: N_(
                "That is 1 over the product. Now take its cube root, since there are 3 tokens."
            ),
            1 / 9: N_("The exponent is negative, so turn the fraction over."),
            13: N_(
                "That is the ordinary mean of 3, 9 and 27. Multiply them, and take the cube root."
            ),
            81 / 13: N_("You averaged the probabilities. Multiply them instead."),
            math.log2(9): N_("That is in bits. The perplexity is 2 to that power."),
        },
        hints=[
            N_("Multiply the three probabilities, turn the result over, and take the cube root.")
        ],
    ),
}
