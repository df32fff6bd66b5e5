"""The number of features in a bag of n-grams, as a calculation for exercises and practice."""

from collections.abc import Sequence

from nlpcourse.classify.features import Features
from nlpcourse.core.i18n import gettext
from nlpcourse.working import Step, Working, superscript


def explain_features(messages: Sequence[str], order: int) -> Working:
    """Count the distinct word n-grams in `messages`, for n = 1 to `order`.

    The steps' keys are "ngrams:1", "ngrams:2" and so on, and then "feature_count".
    """
    features = Features(order)
    features.fit_transform(messages)
    steps = []
    for n in range(1, order + 1):
        ngrams = [name for name in features.names if len(name.split()) == n]
        step_name = gettext("{n}-grams", n=n)
        steps.append(Step(step_name, ", ".join(ngrams), "", len(ngrams), key=f"ngrams:{n}"))
    numbers = " + ".join(str(step.value) for step in steps)
    steps.append(Step(gettext("features"), "", numbers, features.size, key="feature_count"))
    return Working(gettext("One feature for each different n-gram that occurs"), steps)


def explain_possible_features(V: int, order: int) -> Working:
    """Count all possible n-grams over a vocabulary of `V` words, for n = 1 to `order`.

    The one step has the key "feature_count".
    """
    orders = range(1, order + 1)
    formula = " + ".join(f"V{superscript(n)}" if n > 1 else "V" for n in orders)
    ngram_counts = [V**n for n in orders]
    numbers = " + ".join(map(str, ngram_counts))
    step = Step(gettext("features"), formula, numbers, sum(ngram_counts), key="feature_count")
    return Working(gettext("One feature for each possible n-gram"), [step])
