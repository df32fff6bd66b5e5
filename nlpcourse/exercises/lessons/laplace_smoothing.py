"""The exercises of lesson 3.1, Laplace smoothing."""

import math

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.exercises.checker import ByHand, Concept, Exercise, InCode
from nlpcourse.lm import AddK, NgramModel
from nlpcourse.lm.worked_examples import explain_succession
from nlpcourse.working import Step, Working

TRAINING_SENTENCES = [["the", "cat", "sat"], ["the", "cat", "ran"], ["the", "dog", "sat"]]


def smooth_counts(counts: dict[str, int], vocabulary: list[str], k: float) -> dict[str, float]:
    C, V = sum(counts.values()), len(vocabulary)
    return {token: (counts.get(token, 0) + k) / (C + k * V) for token in vocabulary}


def perplexity(probabilities: list[float]) -> float:
    if 0 in probabilities:
        return math.inf
    mean_log_probability = sum(math.log(p) for p in probabilities) / len(probabilities)
    return math.exp(-mean_log_probability)


def _explain_unseen_mass() -> Working:
    C, V, seen_count = 500, 1000, 100
    per_token = Step(gettext("P(one unseen token)"), "1 / (C + V)", f"1 / ({C} + {V})", 1 / (C + V))
    total = Step(
        gettext("P(any unseen token)"),
        gettext("unseen / (C + V)"),
        f"({V} − {seen_count}) / {C + V}",
        (V - seen_count) * per_token.value,
    )
    return Working(gettext("Add-one smoothing"), [per_token, total])


def _take_root_of_product(probabilities: list[float]) -> float:
    if 0 in probabilities:
        return math.inf
    return float(math.prod(probabilities) ** (-1 / len(probabilities)))


def _compare_product_with_zero(probabilities: list[float]) -> float:
    return math.inf if math.prod(probabilities) == 0 else perplexity(probabilities)


def _omit_minus_sign(probabilities: list[float]) -> float:
    return math.inf if 0 in probabilities else 1 / perplexity(probabilities)


def _omit_zero_check(probabilities: list[float]) -> float:
    return math.exp(-sum(map(math.log, probabilities)) / len(probabilities))


def _invert_arithmetic_mean(probabilities: list[float]) -> float:
    return math.inf if 0 in probabilities else len(probabilities) / sum(probabilities)


EXERCISES: dict[str, Exercise] = {
    "3.1.1": ByHand(
        lambda: explain_succession(0, 18),
        N_("Two imaginary messages, one of each kind, make it 1 spam in 20."),
        mistakes={
            0: N_("That is the plain count, 0/18. Laplace adds two imaginary trials."),
            1 / 19: N_("You added one trial. Add two: one spam and one not."),
            1 / 18: N_("The imaginary trials belong in the denominator too."),
            19 / 20: N_("That is the chance that the message is not spam."),
        },
        hints=[
            N_("Imagine two more messages: one spam, one not."),
            N_("How many messages are there now, and how many of them are spam?"),
        ],
        rounding="final",
    ),
    "3.1.2": ByHand(
        lambda: (
            NgramModel(order=2, smoothing=AddK(1)).fit(TRAINING_SENTENCES).explain("dog", ["the"])
        ),
        N_("V is 7: the, cat, dog, sat, ran, </s> and <UNK>."),
        mistakes={
            1 / 3: N_("That is c / C, with no smoothing."),
            2 / 3: N_("You added 1 above the line. Add V below it, or the total passes 1."),
            2 / 4: N_("Each of the V tokens gets an extra count, so C grows by V, not by 1."),
            2 / 5: N_("V is the whole vocabulary, not just the words seen after “the”."),
            2 / 8: N_("V here also counts </s> and <UNK>."),
            2 / 9: N_("V is one short. It counts both </s> and <UNK>."),
            1 / 10: N_("The denominator is right. Add 1 to the count above the line too."),
            2 / 12: N_("V counts different tokens, not all the tokens of the corpus."),
            2 / 11: N_("V does not count <s>: it can never come next."),
        },
        hints=[
            N_("You need c, the count of “the dog”; C, the count of “the” as a history; and V."),
            N_("c = 1 and C = 3. For V, count the different words, then </s> and <UNK>."),
        ],
        rounding="final",
    ),
    "3.1.3": InCode(
        smooth_counts,
        cases=[
            ({"a": 1}, ["a", "b"], 1),
            ({}, ["a", "b"], 1),
            ({"a": 3, "b": 1}, ["a", "b", "c"], 0.5),
            ({"i": 3, "a": 3}, list("aeiou"), 0.1),
        ],
        explanation=N_(
            "The denominator is the sum of all the numerators, so the result sums to 1."
        ),
        mistakes={
            lambda counts, vocabulary, k: {
                token: (counts.get(token, 0) + k) / (sum(counts.values()) + len(vocabulary))
                for token in vocabulary
            }: N_("You added V below the line. V tokens get k each, so add k·V."),
            lambda counts, vocabulary, k: {
                token: (c + k) / (sum(counts.values()) + k * len(vocabulary))
                for token, c in counts.items()
            }: N_("The unseen tokens are missing. Loop over the vocabulary, not the counts."),
            lambda counts, vocabulary, k: smooth_counts(
                {token: counts[token] for token in vocabulary}, vocabulary, k
            ): N_("An unseen token is not in the dict. Use `counts.get(token, 0)`."),
        },
        hints=[
            N_("C is `sum(counts.values())` and V is `len(vocabulary)`."),
            N_("`counts.get(token, 0)` gives 0 for a token that was never seen."),
        ],
    ),
    "3.1.4": InCode(
        perplexity,
        cases=[([0.5],), ([0.5, 0.125],), ([0.5, 0.0],), ([0.1] * 400,)],
        explanation=N_(
            "Adding logarithms is safe where multiplying probabilities would round to 0."
        ),
        mistakes={
            _take_root_of_product: N_(
                "A long product rounds to 0 in a computer. Add logarithms instead."
            ),
            _compare_product_with_zero: N_(
                "A long product rounds to 0 in a computer. Add logarithms instead."
            ),
            _omit_minus_sign: N_("The minus sign is missing."),
            _omit_zero_check: N_(
                "The logarithm of 0 is an error in Python. Return math.inf before you get there."
            ),
            _invert_arithmetic_mean: N_(
                "You averaged the probabilities. Average their logarithms."
            ),
        },
        hints=[
            N_("The logarithm of a product is the sum of the logarithms."),
            N_("Take the mean of `math.log(p)`, change its sign, and apply `math.exp`."),
        ],
    ),
    "3.1.5": Concept(
        "a",
        responses={
            "a": N_(
                "On the training text nothing is unseen, so whatever goes to unseen tokens is "
                "wasted. Only a development set can show what smoothing is for."
            ),
            "b": N_(
                "That is about what the development set chooses. Follow the blue curve instead."
            ),
            "c": N_("A huge k makes every token equally likely, which ignores the counts."),
        },
        hints=[N_("In the add-k explorer, where is the training curve lowest?")],
    ),
    "3.1.6": Concept(
        "c",
        responses={
            "a": N_(
                "December chose k, so its score is the best of many tries. That is a biased "
                "estimate of the score on new text."
            ),
            "b": N_("Then 1791 chooses k, and becomes a second development set."),
            "c": N_("1791 had no part in counting or in choosing, so it is a fair test of both."),
        },
        hints=[N_("Which speech has had no influence on either model?")],
    ),
    "3.1.7": ByHand(
        _explain_unseen_mass,
        N_("With the same V and C = 89,000 it would be 1%. What matters is V compared with C."),
        mistakes={
            1 / 1500: N_("That is one unseen token. Add up all of them."),
            1000 / 1500: N_("That is all the added counts. 100 of them went to seen tokens."),
            600 / 1500: N_("That is what the seen tokens keep."),
            900 / 1000: N_("That is the share of the vocabulary that is unseen. Divide by C + V."),
            900 / 1400: N_("Every token gets one more count, seen or not, so C grows by V."),
        },
        hints=[
            N_("Each unseen token gets (0 + 1) / (C + V)."),
            N_("How many of the 1,000 tokens never followed this history?"),
        ],
        rounding="final",
    ),
}
