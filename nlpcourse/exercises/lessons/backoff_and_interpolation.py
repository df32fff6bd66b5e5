"""The exercises of lesson 3.2, Backoff and interpolation."""

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.exercises.checker import ByHand, Concept, Exercise, InCode
from nlpcourse.lm import UNKNOWN, Interpolation, NgramModel
from nlpcourse.lm.worked_examples import explain_backoff
from nlpcourse.working import Step, Working, number

TRAINING_SENTENCES = [
    line.split() for line in ("we like tea", "we like rice", "you like tea", "we drink tea")
]
LAMBDAS = (0.1, 0.3, 0.6)


def interpolate_counts(counts: list[tuple[int, int]], lambdas: list[float]) -> float:
    total, estimate = 0.0, 0.0
    for (c, C), weight in zip(counts, lambdas, strict=True):
        if C > 0:  # otherwise keep the estimate of the lower order
            estimate = c / C
        total += weight * estimate
    return total


def _fit_model() -> NgramModel:
    return NgramModel(order=3).fit(TRAINING_SENTENCES)


def _explain_start_with_lower_orders() -> Working:
    model = _fit_model().using(start="lower")
    unigram, bigram = model.explain("we", []).steps[0], model.explain("like", ["we"]).steps[0]
    product = Step(
        "P(we like …)",
        f"{unigram.name}·{bigram.name}",
        f"{number(unigram.value)} × {number(bigram.value)}",
        unigram.value * bigram.value,
    )
    return Working(gettext("No start symbol, no smoothing"), [unigram, bigram, product])


def _explain_backoff_total() -> Working:
    model = _fit_model()
    tokens = [token for token in model.vocabulary if token != UNKNOWN]
    steps = [explain_backoff(model, token, ["we", "like"]).steps[-1] for token in tokens]
    numbers = " + ".join(number(step.value) for step in steps)
    total = Step(gettext("total"), "", numbers, sum(step.value for step in steps))
    return Working(gettext("Plain backoff after “we like”"), [*steps, total])


def _interpolate_with_fallback(
    counts: list[tuple[int, int]], lambdas: list[float], fallback: float
) -> float:
    estimates = (c / C if C else fallback for c, C in counts)
    return sum(weight * estimate for weight, estimate in zip(lambdas, estimates, strict=True))


EXERCISES: dict[str, Exercise] = {
    "3.2.1": ByHand(
        lambda: _fit_model().using(Interpolation(LAMBDAS)).explain("tea", ["we", "like"]),
        N_("The mix always lies between the smallest and the largest of the three estimates."),
        mistakes={
            0.1 / 2 + 0.3 * 2 / 3 + 0.6 * 3 / 16: N_(
                "The weights are swapped: λ3 is the trigram's."
            ),
            0.6 / 2 + 0.3 * 2 / 3 + 0.1 * 3 / 12: N_(
                "The unigram's total is 16: each </s> counts."
            ),
            0.5 + 0.1 * 3 / 20: N_("The unigram's total is 16: </s> counts, but <s> does not."),
            1 / 2: N_("That is the trigram estimate alone."),
        },
        hints=[
            N_(
                "Find three ratios: tea after “we like”, tea after “like”, and tea among all "
                "tokens."
            ),
            N_("They are 1/2, 2/3 and 3/16. Weight each, and add."),
        ],
    ),
    "3.2.2": ByHand(
        lambda: _fit_model().using(order=2).explain("rice", ["like"]),
        N_("“you like rice” never occurs, so we step down once, and the bigram answers."),
        mistakes={
            0: N_("The trigram's count is 0, so back off to the bigram."),
            1 / 16: N_("One step too far: the bigram “like rice” does occur."),
            1 / 2: N_("Backing off drops the oldest word, so the history becomes “like”."),
        },
        hints=[
            N_("Does “you like rice” occur? If not, drop its first word."),
            N_("“like” is a history three times. How often is the next word “rice”?"),
        ],
        rounding="final",
    ),
    "3.2.3": ByHand(
        _explain_start_with_lower_orders,
        N_("Without <s>, the model cannot know that “we” is a common way to begin."),
        mistakes={
            3 / 4 * 2 / 3: N_("That is the answer with start symbols. Here “we” has no history."),
            3 / 12 * 2 / 3: N_("The unigram's total is 16: each </s> counts."),
            3 / 16: N_("That is P(we) alone. Multiply by the probability of the second word."),
            2 / 3: N_("That is P(like | we) alone. Multiply by the probability of the first word."),
            3 / 16 * 3 / 16: N_("The second word has one word of history, so use the bigram."),
        },
        hints=[
            N_("The first word has no history, and the second has one word of it."),
            N_("Multiply the unigram P(we) by the bigram P(like | we)."),
        ],
    ),
    "3.2.4": InCode(
        interpolate_counts,
        cases=[
            ([(1, 4), (1, 2)], [0.5, 0.5]),
            ([(1, 4), (0, 2)], [0.5, 0.5]),
            ([(1, 4), (0, 0)], [0.5, 0.5]),
            ([(3, 16), (2, 3), (0, 0)], [0.1, 0.3, 0.6]),
            ([(3, 16), (0, 0), (0, 0)], [0.1, 0.3, 0.6]),
        ],
        explanation=N_(
            "An unseen n-gram (c = 0) is an estimate of 0. An unseen history (C = 0) is none."
        ),
        mistakes={
            lambda counts, lambdas: _interpolate_with_fallback(counts, lambdas, 0): N_(
                "You read 0/0 as 0, so that order's weight is lost. Hand it to the lower order."
            ),
            lambda counts, lambdas: _interpolate_with_fallback(
                counts, lambdas, interpolate_counts(counts[:1], [1])
            ): N_("Hand the weight down one order at a time, not straight to the unigram."),
            lambda counts, lambdas: interpolate_counts(
                [(c, C if c else 0) for c, C in counts], lambdas
            ): N_("Test C, not c. A history that was seen, with c = 0, is an estimate of 0."),
            lambda counts, lambdas: sum(
                weight * c / C for (c, C), weight in zip(counts, lambdas, strict=True)
            ): N_("When C is 0 the history is unseen. Use the estimate of the lower order."),
        },
        hints=[
            N_("Go up from the unigram, and keep the latest estimate in a variable."),
            N_("Change that variable only when C > 0. Add weight × estimate either way."),
        ],
    ),
    "3.2.5": Concept(
        "c",
        responses={
            "a": N_("The unigram is safe when counts are thin. More text makes them less thin."),
            "b": N_(
                "The best weights depend on how far the counts can be trusted, and that changes."
            ),
            "c": N_(
                "With more text, fewer good trigrams are missing and each count is more reliable, "
                "so the trigram needs less help."
            ),
        },
        hints=[N_("What is the trigram's weakness? Does more text make it better or worse?")],
    ),
    "3.2.6": ByHand(
        lambda: _fit_model().using(Interpolation(LAMBDAS)).explain("tea", ["you", "drink"]),
        N_("“you drink” was never seen, so the bigram carries the weight 0.6 + 0.3."),
        mistakes={
            0.3 + 0.1 * 3 / 16: N_(
                "You read 0/0 as 0, which loses λ3. Hand it down to the bigram."
            ),
            0.3 + 0.7 * 3 / 16: N_("Hand the weight down one order, to the bigram."),
            (0.3 + 0.1 * 3 / 16) / 0.4: N_(
                "That rescales λ1 and λ2. Give all of λ3 to the bigram."
            ),
        },
        hints=[N_("How often does the history “you drink” occur?"), N_("P(tea | drink) = 1/1.")],
    ),
    "3.2.7": ByHand(
        _explain_backoff_total,
        N_("The trigram has spent everything on two words, so all that backoff adds is excess."),
        mistakes={
            1: N_("True probabilities would sum to 1. Add up what plain backoff really gives."),
            2: N_("“tea” and “rice” stop at the trigram. Leave out their unigram estimates."),
            1 + 8 / 16: N_("</s> is a token too, with a unigram estimate of 4/16."),
            1 + 8 / 12: N_("The unigram's total is 16, and </s> is one of the tokens."),
            12 / 16: N_("Those are the tokens that back off. Add “tea” and “rice”."),
        },
        hints=[
            N_("“tea” and “rice” stop at the trigram. Did any other token follow “like”?"),
            N_("The other five tokens fall to the unigram: we, like, you, drink and </s>."),
        ],
    ),
}
