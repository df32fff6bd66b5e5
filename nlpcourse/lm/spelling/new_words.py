"""The hypothesis that an out-of-vocabulary word is spelled correctly: a new word, not an error."""

from collections.abc import Sequence
from functools import cached_property
from string import ascii_lowercase

import numpy as np
import regex

from nlpcourse.core.arrays import FloatArray
from nlpcourse.lm.model import NgramModel
from nlpcourse.lm.smoothers.add_k import AddK

# Prior odds of a new word against a misspelling, chosen on development data by
# `python -m benchmarks.spelling`. A fitted channel needs higher odds than the flat one, because
# its probabilities are conditional on the word being misspelled.
FLAT_CHANNEL_ODDS = 1.1
FITTED_CHANNEL_ODDS = 3.8
NAME_ODDS_FACTOR = 10  # for a capitalised word inside a sentence
MAX_ACRONYM_LENGTH = 5

SENTENCE_END_PATTERN = regex.compile(r"[.!?。！？\n]")


class NewWordModel:
    """P(spelling | new word): an add-one letter trigram model of `dictionary_words`.

    It counts each word type once, since a new word resembles the rare words more than "the".
    """

    def __init__(self, dictionary_words: Sequence[str]) -> None:
        self._dictionary_words = dictionary_words

    @cached_property
    def _letter_model(self) -> NgramModel:
        # A small dictionary lacks most letters, and <UNK> would overestimate each of them.
        alphabet = sorted(set(ascii_lowercase).union(*self._dictionary_words))
        return NgramModel(3, AddK(1)).fit(map(list, self._dictionary_words or ["a"]), alphabet)

    def compute_log_probabilities(self, spellings: Sequence[str]) -> FloatArray:
        """Return ln P(spelling | new word) for lower-case `spellings`, `(spelling_count,)`."""
        model = self._letter_model
        log_probs = np.log(model.smoothing.probabilities(model.evidence(map(list, spellings))))
        token_counts = [len(spelling) + 1 for spelling in spellings]  # with </s>
        spelling_indices = np.repeat(range(len(spellings)), token_counts)
        return np.bincount(spelling_indices, log_probs).astype(float)


def is_acronym_or_brand(word: str) -> bool:
    """Return whether `word` is like "GPU", "PDFs" or "iPhone", which no letter model predicts."""
    if word.isupper():
        return len(word) <= MAX_ACRONYM_LENGTH
    return any(map(str.isupper, word[1:]))


def is_probable_name(word: str, preceding_text: str) -> bool:
    """Return whether `word` is capitalised and `preceding_text` does not end a sentence."""
    return word.istitle() and not SENTENCE_END_PATTERN.search(preceding_text)
