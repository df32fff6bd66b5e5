"""The exercises of lesson 2.3, Spelling correction."""

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.exercises.checker import ByHand, Concept, Exercise, InCode
from nlpcourse.lm import align
from nlpcourse.lm.worked_examples import explain_correction
from nlpcourse.working import Step, Working

WORD_COUNTS = {"cart": 6, "cat": 10, "coat": 3, "act": 4, "cast": 1, "car": 16}


def choose_word(
    previous: str,
    candidates: list[str],
    pair_counts: dict[tuple[str, str], int],
    counts: dict[str, int],
) -> str:
    return max(candidates, key=lambda word: (pair_counts.get((previous, word), 0), counts[word]))


def _explain_distance(intended: str, typed: str) -> Working:
    alignment = align(intended, typed)
    edits = " + ".join(f"({edit})" for edit in alignment.edits if edit.kind != "match")
    step = Step(gettext("distance"), edits, "", alignment.distance)
    return Working(f"{intended} → {typed}", [step])


def _create_score_step(word: str, channel: float, prior: float) -> Step:
    name = gettext("score of {word}", word=word)
    return Step(name, gettext("channel·prior"), f"{channel} × {prior}", channel * prior)


def _explain_noisy_channel() -> Working:
    hall, had = _create_score_step("hall", 0.2, 0.0001), _create_score_step("had", 0.002, 0.004)
    posterior = Step(
        "P(hall | hal)",
        gettext("its score / the sum"),
        f"{hall.value:g} / ({hall.value:g} + {had.value:g})",
        hall.value / (hall.value + had.value),
    )
    return Working(gettext("The noisy channel"), [hall, had, posterior])


def _explain_new_word_posterior() -> Working:
    misspelling = _create_score_step("at", 0.001, 0.004)
    new_word = Step(
        gettext("score of {word}", word="cat"),
        gettext("r·P(cat | new word)"),
        "2 × 0.00006",
        2 * 0.00006,
    )
    total = misspelling.value + new_word.value
    posterior = Step(
        gettext("P(new word | cat)"),
        gettext("its score / the sum"),
        f"{new_word.value:g} / {total:g}",
        new_word.value / total,
    )
    return Working(gettext("A slip, or a new word?"), [misspelling, new_word, posterior])


EXERCISES: dict[str, Exercise] = {
    "2.3.1": ByHand(
        lambda: explain_correction("caot", "coat", WORD_COUNTS),
        N_(
            "The slips are r → o in “cart”, s → o in “cast”, an extra o in “cat”, and a "
            "transposition in “coat”. The channel is the same for each, so it cancels, and the "
            "counts prefer “cat”."
        ),
        mistakes={
            3 / 40: N_("That is the prior. Divide by the counts of the candidates only."),
            1 / 4: N_(
                "There are four candidates, but they are not equally likely. Use their counts."
            ),
            10 / 20: N_(
                "That is the posterior of the winner, “cat”. The question asks about “coat”."
            ),
            3 / 36: N_("“car” is two slips from “caot”, so it is not a candidate."),
            3 / 24: N_("“act” is two slips from “caot”, so it is not a candidate."),
            3 / 10: N_("You missed “cat”: typing an extra letter is a slip too."),
            3 / 13: N_("You missed “cart” and “cast”: typing a wrong letter is a slip too."),
            3 / 19: N_("You missed “cast”, which is one wrong letter away."),
        },
        hints=[
            N_("First list the words that are one slip from “caot”. There are four."),
            N_("Divide the count of “coat” by the total count of those four."),
        ],
        rounding="final",
    ),
    "2.3.2": InCode(
        choose_word,
        cases=[
            ("more", ["the", "than"], {("more", "than"): 2}, {"the": 9, "than": 3}),
            ("zebra", ["than", "the"], {("more", "than"): 2}, {"the": 9, "than": 3}),
            ("a", ["wet", "week"], {("a", "wet"): 1, ("a", "week"): 1}, {"wet": 2, "week": 5}),
            ("a", ["we", "week"], {("a", "we"): 1, ("a", "week"): 2}, {"we": 900, "week": 5}),
        ],
        explanation=N_(
            "Falling back on a shorter history has a name, backoff. It returns in lesson 3.2."
        ),
        mistakes={
            lambda previous, candidates, pair_counts, counts: max(candidates, key=counts.get): N_(
                "That is the unigram model. Look at the pair first."
            ),
            lambda previous, candidates, pair_counts, counts: max(
                candidates, key=lambda word: pair_counts.get((previous, word), 0)
            ): N_("When the pairs tie, even at 0, let the commoner word win."),
            lambda previous, candidates, pair_counts, counts: max(
                candidates, key=lambda word: (pair_counts[previous, word], counts[word])
            ): N_("A pair that was never seen is not in the dict. Use `pair_counts.get(pair, 0)`."),
        },
        hints=[
            N_("`pair_counts.get((previous, word), 0)` is the count of a pair, or 0."),
            N_(
                "Python compares tuples by their first item, then their second. Give `max` a tuple."
            ),
        ],
    ),
    "2.3.3": Concept(
        "b",
        responses={
            "a": N_("More text does bring more rare words. But its typos become words too."),
            "b": N_(
                "Every string that occurs once is a word to us, as “teh” was. A minimum count "
                "removes most such typos, and some rare words with them."
            ),
            "c": N_(
                "More text can only add words to the dictionary, so fewer right words are changed, "
                "not more."
            ),
        },
        hints=[N_("Why did our corrector leave “teh” alone?")],
    ),
    "2.3.4": ByHand(
        lambda: _explain_distance("height", "hiegt"),
        N_("One swap and one deletion."),
        mistakes={
            1: N_("That is only the difference in length. The other letters need an edit too."),
            3: N_("In this lesson, a swap of two neighbours is one edit, not two."),
            4: N_(
                "You compared place by place. After a deletion, the later letters line up again."
            ),
        },
        hints=[
            N_("Write one word above the other, and leave a gap where a letter is missing."),
            N_("What happened to “ei”? And to the second “h”?"),
        ],
        rounding="none",
    ),
    "2.3.5": ByHand(
        _explain_noisy_channel,
        N_("“had” is 40 times as common, but the slip from “hall” is 100 times as likely."),
        mistakes={
            0.2 * 0.0001: N_("That is its score. Divide by the sum of both scores."),
            0.2 / 0.202: N_("You used the channel alone. Multiply each by its prior."),
            1 / 41: N_("You used the prior alone. Multiply each by its channel probability."),
            2 / 7: N_("That is the posterior of “had”."),
            2.5: N_("That is the ratio of the two scores. Divide by their sum."),
        },
        hints=[
            N_("Multiply channel by prior for each of the two words."),
            N_("The posterior is one word's product, divided by the sum of both products."),
        ],
    ),
    "2.3.6": ByHand(
        lambda: _explain_distance("no", "own"),
        N_(
            "Two slips would do, by way of “on”. The table cannot find them, because its "
            "transposition needs the two letters to be adjacent in both words."
        ),
        mistakes={
            2: N_(
                "That transposes “no” and then inserts inside the pair, which the restriction "
                "forbids."
            ),
            1: N_("That is only the difference in length. The other letters need edits too."),
        },
        hints=[
            N_("The rows are empty, n and o. The columns are empty, o, w and n."),
            N_("The row of n reads 1, 1, 2, 2. Does any prefix of “own” end in “on”?"),
        ],
        rounding="none",
    ),
    "2.3.7": ByHand(
        _explain_new_word_posterior,
        N_(
            "“cat” stays. It has a common word one slip away, but its spelling is ordinary English."
        ),
        mistakes={
            1 / 31: N_("That is the posterior of “at”."),
            15 / 16: N_("Multiply the letter model's probability by the prior odds r."),
            30: N_("That is the ratio of the two scores. Divide by their sum."),
            2 / 3: N_("That is the prior probability of a new word. Use the two scores."),
        },
        hints=[
            N_("The candidate scores channel × prior. The new word scores r × its probability."),
            N_("Divide the new word's score by the sum of both scores."),
        ],
    ),
}
