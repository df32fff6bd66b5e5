"""Add typing and OCR errors to tagged texts, keeping the tags aligned with the tokens."""

import random

import pandas as pd

from nlpcourse.core.validation import check_number
from nlpcourse.extraction.extractor import check_tagged, get_word_offsets

_CONFUSABLE_CHARACTERS = {
    **dict(zip("01258oOlISBeacnuhtirm", "OlZSB0011583oeunbflnn", strict=True)),
    **dict(zip(":;.,-()'\"：，。", ";:,.~[]`'；。，", strict=True)),
}
_ILLEGIBLE_CHARACTER = "□"


def add_noise(tagged: pd.DataFrame, rate: float, seed: int = 0) -> pd.DataFrame:
    """Return a copy of `tagged` in which each token has one typo with probability `rate`.

    Args:
        tagged: A table with the columns text, words and tags. Line breaks are never changed.
        rate: A probability from 0 to 1.
        seed: The random seed. With the same seed, a higher `rate` keeps the typos of a lower one.
    """
    check_tagged(tagged)
    check_number("rate", rate, maximum=1)
    generator = random.Random(int(seed))
    noisy_texts, noisy_sentences = [], []
    for text, words in zip(tagged.text, tagged.words, strict=True):
        segments, noisy_words, previous_end = [], [], 0
        for word, (start, end) in zip(words, get_word_offsets(text, words), strict=True):
            # Every token draws three numbers, so that its typo does not depend on `rate`.
            has_typo = generator.random() < rate
            edit_fraction, offset_fraction = generator.random(), generator.random()
            noisy_word = _add_typo(word, edit_fraction, offset_fraction) if has_typo else word
            noisy_words.append(noisy_word)
            segments += [text[previous_end:start], noisy_word]
            previous_end = end
        noisy_texts.append("".join(segments) + text[previous_end:])
        noisy_sentences.append(noisy_words)
    return tagged.assign(text=noisy_texts, words=pd.Series(noisy_sentences, tagged.index))


def _add_typo(word: str, edit_fraction: float, offset_fraction: float) -> str:
    """Apply one edit to `word`. The two fractions, in [0, 1), select the edit and its offset."""
    offset = int(offset_fraction * len(word))
    prefix, character, suffix = word[:offset], word[offset : offset + 1], word[offset + 1 :]
    candidates = [prefix + _CONFUSABLE_CHARACTERS.get(character, character) + suffix]
    if word.isascii() and word.isalnum():
        candidates += [
            prefix + suffix,  # deletion
            prefix + 2 * character + suffix,  # duplication
            prefix + suffix[:1] + character + suffix[1:],  # transposition
            word[0].swapcase() + word[1:],
        ]
    candidates = [candidate for candidate in candidates if candidate and candidate != word]
    if candidates:
        return candidates[int(edit_fraction * len(candidates))]
    if word.isspace():
        return word
    return _ILLEGIBLE_CHARACTER if len(word) == 1 else word[1:]
