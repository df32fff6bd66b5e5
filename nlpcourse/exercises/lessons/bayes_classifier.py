"""The exercises of lesson 4.1, The Bayes classifier."""

import math

import numpy as np

from nlpcourse.classify import BayesClassifier
from nlpcourse.core.i18n import N_, gettext
from nlpcourse.core.result_counts import ResultCounts
from nlpcourse.exercises.checker import ByHand, Concept, Exercise, InCode
from nlpcourse.lm import add_k
from nlpcourse.working import Step, Working

TEXTS = ["free prize", "free cash now", "call me", "call me now", "free now"]
LABELS = ["spam", "spam", "ham", "ham", "ham"]
MODELS = {"ham": {"hi": 0.8, "win": 0.2}, "spam": {"hi": 0.4, "win": 0.6}}
UNIFORM_PRIORS = {"ham": 0.5, "spam": 0.5}
SKEWED_PRIORS = {"ham": 0.8, "spam": 0.2}

Priors = dict[str, float]
Models = dict[str, dict[str, float]]


def classify_tokens(
    tokens: list[str], priors: dict[str, float], models: dict[str, dict[str, float]]
) -> str:
    """Return the class c with the highest `priors[c]` × Π `models[c][token]` over `tokens`."""

    def compute_log_score(c: str) -> float:
        known_tokens = [token for token in tokens if token in models[c]]
        return math.log(priors[c]) + sum(math.log(models[c][token]) for token in known_tokens)

    return max(priors, key=compute_log_score)


def _classify_without_priors(tokens: list[str], _priors: Priors, models: Models) -> str:
    return classify_tokens(tokens, UNIFORM_PRIORS, models)


def _classify_distinct_tokens(tokens: list[str], priors: Priors, models: Models) -> str:
    return classify_tokens(list(set(tokens)), priors, models)


def _classify_without_logarithms(tokens: list[str], priors: Priors, models: Models) -> str:
    def compute_score(c: str) -> float:
        return priors[c] * math.prod(models[c].get(token, 1) for token in tokens)

    return max(priors, key=compute_score)


def _classify_with_unknown_tokens(tokens: list[str], priors: Priors, models: Models) -> str:
    def compute_log_score(c: str) -> float:
        return math.log(priors[c]) + sum(math.log(models[c][token]) for token in tokens)

    return max(priors, key=compute_log_score)


def _train_classifier(order: int) -> BayesClassifier:
    return BayesClassifier(order).fit(TEXTS, LABELS)


def _compute_posterior(spam_score: float, ham_score: float) -> float:
    return spam_score / (spam_score + ham_score)


def _explain_f1() -> Working:
    counts = ResultCounts(found=20, wrong=5, missed=20)
    steps = [
        Step("P", gettext("caught / called spam"), "20 / 25", counts.precision),
        Step("R", gettext("caught / really spam"), "20 / 40", counts.recall),
        Step("F1", "2PR / (P + R)", "2 × 0.8 × 0.5 / (0.8 + 0.5)", counts.f1),
    ]
    return Working(gettext("Precision, recall and F1"), steps)


def _explain_likelihood_ratio() -> Working:
    p_spam, p_ham = add_k(np.array([0, 1]), np.array([100, 900]), V=200, k=1)
    formula = gettext("(count + 1) / (words in the class + V)")
    ratio = p_spam / p_ham
    steps = [
        Step("P(tea | spam)", formula, "(0 + 1) / (100 + 200)", p_spam),
        Step("P(tea | ham)", formula, "(1 + 1) / (900 + 200)", p_ham),
        Step(gettext("ratio"), "P(tea | spam) / P(tea | ham)", "(1/300) / (2/1100)", ratio),
    ]
    return Working(gettext("The likelihood ratio of one word"), steps)


EXERCISES: dict[str, Exercise] = {
    "4.1.1": ByHand(
        lambda: _train_classifier(1).models["spam"].explain("free"),
        N_("The counts come from the spam alone, but V comes from both classes."),
        mistakes={
            2 / 5: N_("That is the plain count. Add 1 above the line and V below it."),
            3 / 9: N_("Spam has 4 different words, but the classes share one vocabulary."),
            3 / 13: N_("A classifier's V has no </s> and no <UNK>."),
            3 / 8: N_("Below the line, count the words in spam, not the messages."),
            4 / 18: N_("You counted in all five messages. The spam model learns from spam alone."),
            2 / 3: N_("That is P(spam | free), by counting. The question is the other way round."),
        },
        hints=[
            N_("You need the count of “free” in spam, the number of words in spam, and V."),
            N_("The spam has 5 words. For V, count the different words of all five messages."),
        ],
        rounding="final",
    ),
    "4.1.2": ByHand(
        lambda: _train_classifier(1).explain("free free call today", "spam"),
        N_(
            "Spam scores 2/5 × 3/11 × 3/11 × 1/11, and ham 3/5 × 2/13 × 2/13 × 3/13. The words "
            "alone favour spam, but not by enough to overcome the prior."
        ),
        mistakes={
            _compute_posterior(9 / 11**3, 12 / 13**3): N_("You left out the priors, 2/5 and 3/5."),
            _compute_posterior(2 * 3 / 11**2, 3 * 6 / 13**2): N_(
                "“free” occurs twice, so multiply by it twice."
            ),
            _compute_posterior(2 * 9 / 11**4, 3 * 12 / 13**4): N_(
                "No class has seen “today”, so drop it."
            ),
            _compute_posterior(5 * 9 / 11**3, 7 * 12 / 13**3): N_(
                "A prior is a share of messages, not of words."
            ),
            2 / 5 * 9 / 11**3: N_("That is spam's score. Divide it by the sum of the two scores."),
            0: N_("Spam never has “call”, but add-one still gives it 1/11."),
        },
        hints=[
            N_("For each class, multiply the prior by one probability for each known word."),
            N_("Spam's score is 2/5 × 3/11 × 3/11 × 1/11. Find ham's, whose words are out of 13."),
        ],
    ),
    "4.1.3": ByHand(
        lambda: _train_classifier(2).explain("free now", "spam"),
        N_(
            "Spam scores 2/5 × 3/8 × 1/8, and ham 3/5 × 2/9 × 2/7. Spam has both words, but only "
            "ham has had one straight after the other."
        ),
        mistakes={
            _compute_posterior(2 * 6 / 11**2, 3 * 6 / 13**2): N_(
                "That is the unigram answer. Use the histories."
            ),
            _compute_posterior(3 / 64, 4 / 63): N_("You left out the priors, 2/5 and 3/5."),
            _compute_posterior(2 / 8, 3 * 2 / 7): N_(
                "The first word has a factor too: P(free | <s>)."
            ),
            _compute_posterior(2 * 3 / 88, 3 * 4 / 91): N_("The first word has a history: <s>."),
            2 / 5 * 3 / 64: N_("That is spam's score. Divide it by the sum of the two scores."),
        },
        hints=[
            N_("Each score is P(c) × P(free | <s>) × P(now | free), counted in that class."),
            N_("In spam, <s> is a history twice and so is “free”: 2/5 × 3/8 × 1/8."),
        ],
    ),
    "4.1.4": ByHand(
        _explain_f1,
        N_("F1 lies between precision and recall, and nearer to the lower one."),
        mistakes={
            0.8: N_("That is the precision. Combine it with the recall."),
            0.5: N_("That is the recall. Combine it with the precision."),
            0.65: N_("That is the ordinary mean of the two. F1 is 2PR / (P + R)."),
            math.sqrt(0.4): N_("That is the geometric mean. F1 is 2PR / (P + R)."),
            0.875: N_("That is the accuracy."),
            4 / 13: N_("The 2 in 2PR is missing."),
        },
        hints=[
            N_(
                "Precision divides by the messages called spam, and recall by those that really "
                "are."
            ),
            N_("P = 20/25 and R = 20/40."),
        ],
    ),
    "4.1.5": InCode(
        classify_tokens,
        cases=[
            (["win"], UNIFORM_PRIORS, MODELS),
            (["win"], SKEWED_PRIORS, MODELS),
            (["win", "win"], SKEWED_PRIORS, MODELS),
            (["win", "zzz"], UNIFORM_PRIORS, MODELS),
            ([], {"ham": 0.3, "spam": 0.7}, MODELS),
            (["hi", "win"] * 1000, SKEWED_PRIORS, MODELS),
        ],
        explanation=N_("The logarithm keeps the scores in the same order, so the same class wins."),
        mistakes={
            _classify_without_priors: N_(
                "The prior is missing. Start each score from its logarithm."
            ),
            _classify_distinct_tokens: N_("A word that occurs twice counts twice."),
            _classify_without_logarithms: N_(
                "On a long message both products round to 0. Add logarithms instead."
            ),
            _classify_with_unknown_tokens: N_("An unknown word is in no model. Skip it."),
        },
        hints=[
            N_("A class's score is `math.log` of its prior, plus that of each known token."),
            N_("If `scores` is a dict by class, `max(scores, key=scores.get)` is the argmax."),
        ],
    ),
    "4.1.6": Concept(
        "b",
        responses={
            "a": N_(
                "Precision usually rises, but it falls if the messages that stop being called spam "
                "were really spam. Watch it between 0.9 and 0.97 in the explorer."
            ),
            "b": N_(
                "A higher threshold calls no new message spam, so it catches no new spam. The "
                "amount of real spam stays the same, so recall can only stay or fall."
            ),
            "c": N_(
                "Each false alarm that goes makes accuracy rise, and each new miss makes it fall."
            ),
        },
        hints=[N_("Which messages can change sides when the line moves to the right?")],
    ),
    "4.1.7": ByHand(
        _explain_likelihood_ratio,
        N_(
            "It is above 1, so a word seen only in ham pushes towards spam. The added 1 is a "
            "larger share of the smaller class."
        ),
        mistakes={
            0: N_("That is the ratio without smoothing. Add-one gives “tea” 1/300 in spam."),
            1 / 2: N_(
                "That is the ratio of the smoothed counts. Each class has its own denominator."
            ),
            6 / 11: N_("That is ham over spam. Turn it the other way up."),
            9 / 2: N_("Add V to each class's number of words."),
            11 / 3: N_("Ham has “tea” once, so its smoothed count is 2."),
        },
        hints=[
            N_("Find P(tea | spam) and P(tea | ham) with add-one, and divide."),
            N_("P(tea | spam) is (0 + 1) / (100 + 200)."),
        ],
    ),
}
