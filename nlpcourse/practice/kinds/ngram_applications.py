"""Problems on language identification and spelling correction."""

import math
from dataclasses import replace

from nlpcourse.classify import BayesClassifier
from nlpcourse.core.i18n import N_, gettext
from nlpcourse.lm.worked_examples import explain_correction
from nlpcourse.practice.answers import NumberAnswer
from nlpcourse.practice.blocks import Table
from nlpcourse.practice.kinds.posterior_mistakes import compute_posterior_mistakes
from nlpcourse.practice.problems import Conventions, Question, define_kind
from nlpcourse.practice.seeded_random import SeededRandom, require

LANGUAGES = (
    *(N_("Dutch"), N_("English"), N_("French"), N_("German")),
    *(N_("Italian"), N_("Polish"), N_("Spanish")),
)
SNIPPETS = ["son", "die", "pan", "art", "man", "ton", "sole", "mare", "rose", "nota", "dame"]
LETTER_PERCENTAGES = (2, 4, 5, 6, 8, 10, 12, 15)
# A misspelling, the words at edit distance 1, and some that are further.
MISSPELLINGS = (
    ("caot", "cat coat cart cast", "car act boat"),
    ("thw", "the thaw thy tow", "then two they"),
    ("wrod", "word rod wood prod", "world road wrote"),
    ("bacn", "bacon back ban barn", "bank bean black"),
    ("fomr", "form for four", "from foam farm"),
    ("lese", "lease less lose else", "least list loose"),
    ("stra", "star straw strap stray", "start stir street"),
    ("hoem", "home hem poem hoe", "hope him room"),
)


@define_kind(
    "language",
    "2.2",
    N_("Which language?"),
    4,
    N_("Multiply each language's prior by its letters' probabilities. Divide by the sum for both."),
)
def generate_language_posterior(rng: SeededRandom, _: Conventions) -> Question:
    names = list(map(gettext, rng.sample(LANGUAGES, 2)))
    text, tenths = rng.choice(SNIPPETS), rng.randint(1, 9)
    priors = dict(zip(names, (tenths / 10, (10 - tenths) / 10), strict=True))
    counts = {name: [rng.choice(LETTER_PERCENTAGES) for _ in text] for name in names}
    likelihoods = {name: math.prod(count / 100 for count in counts[name]) for name in names}
    language = rng.choice(names)
    require(tenths != 5 and math.prod(counts[names[0]]) != math.prod(counts[names[1]]))
    mistakes = compute_posterior_mistakes(language, priors, likelihoods)
    # A text of 100 characters has exactly these frequencies.
    samples = ["".join(map(str.__mul__, text, counts[name])).ljust(100, "_") for name in names]
    working = BayesClassifier(1, None, list, priors).fit(samples, names).explain(text, language)
    rows = [
        [name, priors[name], *(f"{count / 100:.2f}" for count in counts[name])] for name in names
    ]
    return Question(
        [
            gettext(
                "A text is in one of two languages. Suppose that these are their priors, and the "
                "probabilities of some letters under their unigram models. There is no `</s>`."
            ),
            Table([gettext("language"), gettext("prior"), *text], rows),
        ],
        gettext(
            "Find the posterior probability (后验概率) that “{text}” is {language}.",
            text=text,
            language=language,
        ),
        NumberAnswer(working.result, mistakes),
        [replace(working, title=gettext("Bayes' rule, where the message is this text"))],
    )


@define_kind(
    "spelling",
    "2.3",
    N_("Spelling correction"),
    4,
    N_("Keep the words that are one error away. Each gets its share of their counts."),
)
def generate_spelling_posterior(rng: SeededRandom, _: Conventions) -> Question:
    typed, near_words, far_words = rng.choice(MISSPELLINGS)
    candidates, distractors = rng.sample(near_words.split(), 3), rng.sample(far_words.split(), 2)
    counts = dict(zip(sorted(candidates + distractors), rng.sample(range(2, 31), 5), strict=True))
    intended, total = candidates[0], sum(counts[word] for word in candidates)
    c, working = counts[intended], explain_correction(typed, intended, counts)
    mistakes = {
        gettext("That is the prior. Divide by the counts of the candidates only."): (
            c / sum(counts.values())
        ),
        gettext("The candidates are not equally likely. Use their counts."): 1 / len(candidates),
    }
    for word in distractors:
        diagnosis = gettext("“{word}” is more than one error away.", word=word)
        mistakes[diagnosis] = c / (total + counts[word])
    for word in candidates[1:]:
        diagnosis = gettext("You missed “{word}”, which is one error away.", word=word)
        mistakes[diagnosis] = c / (total - counts[word])
    return Question(
        [
            gettext("This is a whole dictionary, with each word's count in a corpus."),
            Table([gettext("word"), *counts], [[gettext("count"), *counts.values()]]),
            gettext(
                "Someone types “{typed}”, with exactly one error: a letter deleted, inserted or "
                "substituted, or two neighbours swapped (a transposition). P(typed | word) is the "
                "same for every word that is one error away, and the prior is a unigram model of "
                "words.",
                typed=typed,
            ),
        ],
        gettext(
            "Find the posterior probability (后验概率) that they meant “{word}”.", word=intended
        ),
        NumberAnswer(working.result, mistakes, tolerance=0),
        [working],
    )
