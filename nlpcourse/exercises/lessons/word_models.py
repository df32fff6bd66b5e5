"""The exercises of lesson 3.3, Word models."""

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.exercises.checker import ByHand, Concept, Exercise, InCode
from nlpcourse.lm import NgramModel
from nlpcourse.lm.worked_examples import explain_exam_unknown
from nlpcourse.text import words
from nlpcourse.working import Step, Working

TRAINING_TOKENS = words("we like tea and we like rice and tea")


def replace_first_occurrences(tokens: list[str]) -> list[str]:
    vocabulary, replaced_tokens = set(), []
    for token in tokens:
        replaced_tokens.append(token if token in vocabulary else "<UNK>")
        vocabulary.add(token)
    return replaced_tokens


def _explain_kneser_ney() -> Working:
    gamma = Step("γ", gettext("the discounts / C"), "2 × 0.75 / 10", 2 * 0.75 / 10)
    probability = Step("P(rice | green)", "0 + γ·P(rice)", "0.15 × 0.04", gamma.value * 0.04)
    return Working(gettext("Kneser-Ney with discount d = 0.75"), [gamma, probability])


EXERCISES: dict[str, Exercise] = {
    "3.3.1": ByHand(
        lambda: explain_exam_unknown(TRAINING_TOKENS, ["coffee"]),
        N_("Each of the 5 different words was new once, so <UNK> has a count of 5."),
        mistakes={
            0: N_("An unseen word gets the frequency of <UNK>, not 0."),
            1 / 9: N_("Only “rice” occurs just once, but every word has a first occurrence."),
            5 / 14: N_("That is the repaired figure. The exam divides by the N = 9 tokens."),
            4 / 9: N_("That is the share of tokens that were not new."),
        },
        hints=[
            N_("Underline each word the first time that it appears."),
            N_("Divide by the 9 tokens."),
        ],
        rounding="final",
    ),
    "3.3.2": ByHand(
        lambda: NgramModel(1, end=False, unknown="keep").fit([TRAINING_TOKENS]).explain("tea"),
        N_("There are 9 real counts and 5 for <UNK>, so everything is divided by 14."),
        mistakes={
            2 / 9: N_("That is the exam's figure. Divide by N + V, so that the total is 1."),
            1 / 9: N_(
                "That is the rule that replaces the first occurrence. Here the word keeps it."
            ),
            1 / 14: N_("The word keeps its full count of 2."),
            2 / 15: N_("V is the 5 different words. <UNK> itself adds nothing more."),
        },
        hints=[N_("“tea” keeps its count. What do all the counts add up to, with that of <UNK>?")],
        rounding="final",
    ),
    "3.3.3": InCode(
        replace_first_occurrences,
        cases=[(["a"],), (["a", "a"],), (["a", "b", "a", "c", "b", "a"],)],
        explanation=N_("Words seen only once vanish altogether, so the vocabulary shrinks."),
        mistakes={
            lambda tokens: [token if tokens.count(token) > 1 else "<UNK>" for token in tokens]: N_(
                "That marks the words seen once. Mark the first occurrence of every word."
            ),
            lambda tokens: ["<UNK>"] * len(tokens): N_(
                "Remember the word itself, not <UNK>, so that you know it next time."
            ),
            lambda tokens: tokens: N_("Test whether a word is new before you remember it."),
        },
        hints=[N_("Keep a set of the words that you have met so far.")],
    ),
    "3.3.4": Concept(
        "c",
        responses={
            "a": N_(
                "Y has an easier job: it never has to say which of the rarer words comes next."
            ),
            "b": N_("X may well be more useful, but these two numbers cannot show that."),
            "c": N_(
                "Predicting <UNK> is easier than predicting a word. Compare perplexities only over "
                "one vocabulary."
            ),
        },
        hints=[N_("What was the perplexity when every word became <UNK>?")],
    ),
    "3.3.5": ByHand(
        lambda: explain_exam_unknown(TRAINING_TOKENS, ["we", "like", "coffee"]),
        N_("An unseen word no longer makes the whole text impossible."),
        mistakes={
            0: N_("“coffee” is unseen, so it gets the frequency of <UNK>."),
            2 * 2 * 5 / 14**3: N_("Those are the repaired figures. The exam divides by N = 9."),
            5 / 9**3: N_("“we” and “like” keep their full counts of 2."),
            4 / 81: N_("Do not leave “coffee” out. It gets the frequency of <UNK>."),
        },
        hints=[N_("Multiply three frequencies, one of which is your answer to 3.3.1.")],
    ),
    "3.3.7": ByHand(
        lambda: NgramModel(1, end=False, unknown="replace").fit([TRAINING_TOKENS]).explain("tea"),
        N_("The exam's rule gives 2/9, so check which rule a question or a book uses."),
        mistakes={
            2 / 9: N_("That is the exam's rule. Here the first “tea” becomes <UNK>."),
            2 / 14: N_("That is the repaired exam rule. Replacing keeps the total at 9."),
            1 / 14: N_("Replacing adds no tokens, so the total is still 9."),
            1 / 4: N_("The <UNK>s are tokens too, so the total is still 9."),
        },
        hints=[N_("Write the text out with <UNK> in place of each first occurrence, then count.")],
        rounding="final",
    ),
    "3.3.8": Concept(
        "b",
        responses={
            "a": N_(
                "Gibberish also scores lower than the speeches, and nobody thinks it fits better."
            ),
            "b": N_(
                "Every unknown word gets the whole probability of <UNK>, which is more than most "
                "real words get. Report the share of unknown words with a perplexity."
            ),
            "c": N_("The model has no entry for a French word. It reads each one as <UNK>."),
        },
        hints=[N_("What does the model see in place of each word that it does not know?")],
    ),
    "3.3.6": ByHand(
        _explain_kneser_ney,
        N_("All of it comes from γ, since the pair was never seen."),
        mistakes={
            0: N_("The pair is unseen, but the discounts have freed some probability for it."),
            0.75 * 2 / 10: N_("That is γ, the probability that was freed. This word gets a share."),
            0.75 / 10 * 0.04: N_("Two different words followed, so two discounts are freed."),
            2 * 0.75 * 0.04: N_("γ is the freed count over C: 2 × 0.75 / 10."),
        },
        hints=[N_("The first term is 0. For γ, add up the discounts and divide by C.")],
    ),
}
