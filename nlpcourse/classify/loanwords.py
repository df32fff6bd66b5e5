"""Scoring of a text that mixes scripts, in which one language borrows words from another.

A Chinese character model is trained on no Latin letters, so every letter of "Python" would count
against Chinese. Instead, a language gets one penalty for each word in a foreign script, and the
languages that use that script score the word's spelling.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import logsumexp

from nlpcourse.classify.scripts import CJK, assign_scripts, find_main_script, iter_words
from nlpcourse.core.arrays import BoolArray, FloatArray
from nlpcourse.text import normalise, words

# Tuned on DEVELOPMENT_SENTENCES in tests/support/mixed_script_sentences.py.
LOANWORD_PROBABILITY = 0.001
PHRASE_PROBABILITY = 0.01  # of each further word of a borrowed phrase, as in "Visual Studio Code"
FREQUENT_WORD_FACTOR = 0.001  # names and terms are borrowed, but seldom "is" or "the"
INITIAL_WORD_FACTOR = 0.01  # a text usually begins in its own language
FREQUENT_WORD_COUNT = 200  # in each language


class LoanwordModel:
    """The script and the frequent words of each language.

    Args:
        training_texts: One text for each language, in the order of the classifier's classes.
    """

    def __init__(self, training_texts: Sequence[str]) -> None:
        self._training_texts = training_texts

    @cached_property
    def _language_scripts(self) -> NDArray[np.str_]:
        return np.array([find_main_script(normalise(text)) for text in self._training_texts])

    @cached_property
    def _frequent_words(self) -> set[str]:
        # A frequent Chinese character is also frequent in names, so it is no evidence.
        return {
            word
            for text, script in zip(self._training_texts, self._language_scripts, strict=True)
            if script != CJK
            for word, _ in Counter(words(text)).most_common(FREQUENT_WORD_COUNT)
        }

    def rescore(self, tokens: Sequence[str], log_probabilities: FloatArray) -> FloatArray:
        """Return a copy of `log_probabilities` with each foreign-script word scored as a loanword.

        Args:
            tokens: The characters of a text.
            log_probabilities: ln P(token | language), with shape (token_count, language_count).
        """
        scripts = assign_scripts(tokens)
        log_penalties = self._compute_log_penalties(tokens, scripts)
        rescored = log_probabilities.copy()
        for script in np.intersect1d(scripts, self._language_scripts):
            is_in_script = scripts == script
            is_native = self._language_scripts == script
            spelling_scores = _mix_languages(log_probabilities[np.ix_(is_in_script, is_native)])
            loanword_scores = log_penalties[is_in_script] + spelling_scores
            rescored[np.ix_(is_in_script, ~is_native)] = loanword_scores[:, None]
        return rescored

    def find_borrowed(self, tokens: Sequence[str], language_index: int) -> BoolArray:
        """Return a mask, of shape (token_count,), of the `tokens` that are borrowed by the
        language at `language_index`.
        """
        is_foreign: BoolArray = assign_scripts(tokens) != self._language_scripts[language_index]
        # A text that is mainly in a script of no known language is not merely borrowing it.
        is_main_script_known = find_main_script(tokens) in self._language_scripts
        return is_foreign & (is_main_script_known and not is_foreign.all())

    def _compute_log_penalties(
        self, tokens: Sequence[str], scripts: NDArray[np.str_]
    ) -> FloatArray:
        """Return ln P(the word is borrowed) at each word's first token, and 0 at other tokens."""
        log_penalties = np.zeros(len(tokens))
        previous_script = None
        for offset, word in iter_words(tokens):
            script = scripts[offset]
            is_inside_phrase = script == previous_script and script != CJK
            probability = PHRASE_PROBABILITY if is_inside_phrase else LOANWORD_PROBABILITY
            if word in self._frequent_words:
                probability *= FREQUENT_WORD_FACTOR
            if previous_script is None:
                probability *= INITIAL_WORD_FACTOR
            log_penalties[offset] = np.log(probability)
            previous_script = script
        return log_penalties


def _mix_languages(log_probabilities: FloatArray) -> FloatArray:
    """Return each token's log probability if one column, chosen uniformly, generated all tokens."""
    language_count = log_probabilities.shape[1]
    prefix_scores = logsumexp(log_probabilities.cumsum(axis=0), axis=1) - np.log(language_count)
    with np.errstate(invalid="ignore"):  # without smoothing, -inf minus -inf
        return np.where(np.isneginf(prefix_scores), -np.inf, np.diff(prefix_scores, prepend=0))
