"""The exercises of lesson 4.2, Bag of words."""

import math
from collections import Counter
from itertools import pairwise

from scipy.special import expit

from nlpcourse.classify import Features
from nlpcourse.classify.worked_examples import explain_features, explain_possible_features
from nlpcourse.core.i18n import N_, gettext
from nlpcourse.exercises.checker import ByHand, Concept, Exercise, InCode
from nlpcourse.working import Step, Working, term

TRAINING_MESSAGES = ["see you soon", "see you at home", "soon you see"]
WEIGHTS = {"free": 1.5, "prize": 2, "lunch": -2.5}
BIAS = -1


def count_features(tokens: list[str], features: list[str]) -> list[int]:
    """Return how often each unigram or bigram in `features` occurs in `tokens`."""
    bigrams = [f"{first} {second}" for first, second in pairwise(tokens)]
    counts = Counter(tokens + bigrams)
    return [counts[feature] for feature in features]


def _count_unigrams_only(tokens: list[str], features: list[str]) -> list[int]:
    return [tokens.count(feature) for feature in features]


def _count_as_binary(tokens: list[str], features: list[str]) -> list[int]:
    return [min(count, 1) for count in count_features(tokens, features)]


def _count_without_zeros(tokens: list[str], features: list[str]) -> list[int]:
    return [count for count in count_features(tokens, features) if count]


def _count_substrings(tokens: list[str], features: list[str]) -> list[int]:
    return [" ".join(tokens).count(feature) for feature in features]


def _explain_spam_probability(message: str) -> Working:
    counts = Counter(message.split())
    z = BIAS + sum(WEIGHTS[word] * count for word, count in counts.items())
    products = " + ".join(f"{term(WEIGHTS[word])} × {count}" for word, count in counts.items())
    steps = [
        Step("z", "b + Σ w·x", f"{BIAS} + {products}", z),
        Step("P(spam)", "1 / (1 + exp(−z))", f"1 / (1 + exp({-z}))", 1 / (1 + math.exp(-z))),
    ]
    return Working(gettext("Logistic regression"), steps)


def _explain_vector_sum() -> Working:
    features = Features()
    features.fit_transform(TRAINING_MESSAGES)
    vector = features.of("see you soon, or see you later")
    summands = " + ".join(f"{value:g} ({word})" for word, value in vector.items())
    return Working(gettext("A bag of words"), [Step(gettext("total"), "", summands, vector.sum())])


EXERCISES: dict[str, Exercise] = {
    "4.2.1": ByHand(
        lambda: explain_features(TRAINING_MESSAGES, order=2),
        N_("Three short messages, and the bigrams already outnumber the words."),
        mistakes={
            5: N_("Those are the unigrams. The bigrams are features too."),
            6: N_("Those are the bigrams. The unigrams stay as features too."),
            9: N_("Order matters inside a bigram: “see you” and “you see” are two features."),
            12: N_("“see you” occurs twice, but it is one feature."),
            13: N_("A bigram cannot run from the end of one message into the next."),
            17: N_("You counted occurrences. An n-gram that occurs again is still one feature."),
            30: N_("That is every possible n-gram, V + V². Count only those that occur."),
        },
        hints=[
            N_("List the different words. Then list the different pairs of neighbours."),
            N_("There are 5 different words. “you soon” and “soon you” are different pairs."),
        ],
        rounding="none",
    ),
    "4.2.2": ByHand(
        lambda: explain_possible_features(V=6, order=3),
        N_("Making an n-gram one word longer multiplies the possibilities by V."),
        mistakes={
            7: N_("In Python, `^` is not a power. Write `6**2`."),
            18: N_("A bigram is any word followed by any word, so there are 6 × 6 of them."),
            41: N_("Order matters, and a word may repeat: “no no” is a bigram."),
            156: N_("A word may repeat: “no no” is a bigram."),
            216: N_("Those are the trigrams alone. Add the unigrams and the bigrams."),
            252: N_("The 6 unigrams are features too."),
        },
        hints=[
            N_("There are 6 choices for each place in an n-gram."),
            N_("Add V, V² and V³."),
        ],
        rounding="none",
    ),
    "4.2.3": InCode(
        count_features,
        cases=[
            (["hi"], ["hi", "bye"]),
            (["no", "no"], ["no", "no no"]),
            (["not", "bad"], ["bad", "bad not", "not bad"]),
            (["a", "cat", "a", "cat", "sat"], ["a", "cat", "a cat", "cat sat", "dog"]),
        ],
        explanation=N_("The features fix the columns. An n-gram with no column is simply dropped."),
        mistakes={
            _count_unigrams_only: N_(
                "Your bigrams all count 0. Join each pair of neighbours with a space."
            ),
            _count_as_binary: N_("You note whether a feature occurs. Count how often it does."),
            _count_without_zeros: N_(
                "A feature that is absent keeps its place in the vector, with a 0."
            ),
            _count_substrings: N_("Searching the text finds “a” inside “cat”. Count whole tokens."),
        },
        hints=[
            N_("`pairwise(tokens)` gives each pair of neighbours."),
            N_("Make one list of the tokens and the joined pairs, and count each feature in it."),
        ],
    ),
    "4.2.4": Concept(
        "c",
        responses={
            "a": N_("However many reviews it learns from, these two still have the same vector."),
            "b": N_("A learner sees only the vector, and these two have the same one."),
            "c": N_(
                "“not dirty” and “not clean” are different features, so the vectors now differ. "
                "Training must still hold examples of them."
            ),
            "d": N_("Both reviews have four words, so their vectors are still the same."),
        },
        hints=[N_("Write down the vector of each review. Which change makes the two differ?")],
    ),
    "4.2.5": ByHand(
        _explain_vector_sum,
        N_("The vector is (2, 2, 1, 0, 0). “later” and “or” have no column, so they are lost."),
        mistakes={
            3: N_("That is how many values are not 0. A word that occurs twice has the value 2."),
            7: N_("Two of the words are not in the vocabulary, so they have no column."),
        },
        hints=[
            N_("Make a column for each of the five training words, and count the message's words.")
        ],
        rounding="none",
    ),
    "4.2.8": Concept(
        "c",
        responses={
            "a": N_(
                "One has “nice but” and the other “slow but”. Those may be rare, but with enough "
                "reviews a learner can weigh them."
            ),
            "b": N_("Nearly all the bigrams match, but look at the word before “but”."),
            "c": N_(
                "“nice” and “slow” have the same neighbours, “is” and “here”, so swapping them "
                "changes no unigram or bigram. The vectors are equal, and no amount of data helps."
            ),
        },
        hints=[
            N_("List the bigrams that contain “nice” or “slow”. In which pair do the lists match?")
        ],
    ),
    "4.2.6": ByHand(
        lambda: _explain_spam_probability("free prize free lunch"),
        N_("Weigh, add, then apply the sigmoid."),
        mistakes={
            1.5: N_("That is z. The sigmoid turns it into a probability."),
            0.5: N_("“free” occurs twice, so its value is 2."),
            expit(2.5): N_("The bias is missing from your sum."),
            expit(-1.5): N_("That is the probability of ham. The sigmoid has exp(−z), not exp(z)."),
        },
        hints=[
            N_("The values are counts: free 2, prize 1, lunch 1."),
            N_(
                "Multiply each by its weight and add the bias, to get z. Then find 1 / (1 + "
                "exp(−z))."
            ),
        ],
    ),
    "4.2.7": Concept(
        "b",
        responses={
            "a": N_(
                "The weights never saw the held-out fold, but something else did. What chose the "
                "30 words?"
            ),
            "b": N_(
                "The words were chosen with the labels of every fold, so no fold is truly held "
                "out. Choose them again inside each round, as `keep` does."
            ),
            "c": N_(
                "The words were chosen because they suit these very messages, held-out ones "
                "included. Would that lower the score?"
            ),
        },
        hints=[N_("Which steps read the labels of the held-out fold?")],
    ),
}
