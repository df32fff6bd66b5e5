"""Choose the default odds of `Speller.correct` on development data, then measure them on test data.

Development: Moby Dick, which has the most out-of-vocabulary words of the four novels, and four
fifths of the toefl-spell essays. Test: the other three novels and the last fifth of the essays.
"""

from bisect import bisect_left
from collections.abc import Iterable

import pandas as pd
import regex

from nlpcourse import datasets, lm
from nlpcourse.text import words

ODDS_GRID = [tenths / 10 for tenths in range(1, 101)]
MAX_CHANGE_RATE = 0.01
DEVELOPMENT_NOVEL = "Moby"


def measure_change_rate(
    speller: lm.Speller, paragraphs: Iterable[str], new_word_odds: float | None = None
) -> float:
    """Return the fraction of the words of `paragraphs` that `speller.correct` changes.

    `new_word_odds` is passed to `correct`.
    """
    # The tab lets the two texts be aligned word by word, even where "alot" becomes two words.
    text = regex.sub(r"[ \t—]+", "\t", "\n\t".join(paragraphs))
    pairs = zip(text.split("\t"), speller.correct(text, new_word_odds).split("\t"), strict=True)
    return sum(original != corrected for original, corrected in pairs) / len(text.split())


def measure_correction_rate(
    speller: lm.Speller, misspellings: pd.DataFrame, new_word_odds: float | None = None
) -> float:
    """Return the fraction of `misspellings` that `speller.correct` turns into the intended word.

    `new_word_odds` is passed to `correct`.
    """
    corrected = speller.correct("\n".join(misspellings.typed), new_word_odds).split("\n")
    return float((misspellings.intended == corrected).mean())


def choose_odds(speller: lm.Speller, paragraphs: pd.Series) -> float:
    """Return the lowest odds that keep `speller` within `MAX_CHANGE_RATE` on `paragraphs`."""

    def is_within_limit(odds: float) -> bool:
        return measure_change_rate(speller, paragraphs, odds) <= MAX_CHANGE_RATE

    return ODDS_GRID[bisect_left(ODDS_GRID, True, key=is_within_limit)]


def split_toefl_essays() -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the `(development, test)` rows of toefl-spell, split by essay."""
    toefl = datasets.load("toefl-spell")
    _, test_essays = datasets.hold_out(sorted(set(toefl.essay)))
    is_test = toefl.essay.isin(test_essays)
    return toefl[~is_test], toefl[is_test]


def main() -> None:
    """Print the selected odds and the test results, for a flat and a fitted channel."""
    development, test = split_toefl_essays()
    novels = {str(title): rows.text for title, rows in datasets.load("books-en").groupby("book")}
    development_novel = novels.pop(next(title for title in novels if DEVELOPMENT_NOVEL in title))
    flat_speller = lm.Speller().fit(map(words, datasets.load("sotu").text))
    fitted_speller = flat_speller.using(
        lm.ErrorModel().fit(development.typed, development.intended)
    )
    for name, speller in (("flat", flat_speller), ("fitted", fitted_speller)):
        odds = choose_odds(speller, development_novel)
        change_rate = measure_change_rate(speller, development_novel, odds)
        print(f"{name} channel: odds {odds} change {change_rate:.2%} of the development novel")
        for label, test_odds in (("odds 0", 0), ("default odds", None)):
            print(f"{name} channel, {label}:")
            correction_rate = measure_correction_rate(speller, test, test_odds)
            print(f"  test misspellings {correction_rate:.1%} fixed")
            for title, paragraphs in novels.items():
                change_rate = measure_change_rate(speller, paragraphs, test_odds)
                print(f"  {title} {change_rate:.2%} changed")


if __name__ == "__main__":
    main()
