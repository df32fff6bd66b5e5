"""Writing systems, and the runs of letters in a text that mixes several."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from nlpcourse.text import normalise

CJK = "CJK"  # Chinese characters, kana and Hangul: Japanese and Korean mix them within a word
MEAN_WORD_LENGTH = 5  # letters, in a script that is not CJK


@cache
def get_script(character: str) -> str:
    """Return the script of `character`, such as "LATIN" or "CJK", or "" if it is not a letter."""
    if not character.isalpha():
        return ""
    if unicodedata.east_asian_width(character) == "W":
        return CJK
    if unicodedata.category(character) == "Lm":  # a modifier, such as the apostrophe in пʼять
        return ""
    return unicodedata.name(character, "").partition(" ")[0]


def is_mixed_script(text: str) -> bool:
    """Return whether `text` has letters of two or more scripts."""
    if text.isascii():
        return False
    scripts = set(map(get_script, set(normalise(text)))) - {""}
    return len(scripts) > 1


def find_main_script(text: Sequence[str]) -> str:
    """Return the script with the most words in `text`, estimated from its letter counts."""
    word_counts: defaultdict[str, float] = defaultdict(float)
    for character, count in Counter(text).items():
        if script := get_script(character):
            word_counts[script] += count if script == CJK else count / MEAN_WORD_LENGTH
    return max(word_counts, key=word_counts.__getitem__, default="")


def assign_scripts(tokens: Sequence[str]) -> NDArray[np.str_]:
    """Return the script of each of `tokens`, with shape (token_count,).

    A character that is not a letter takes the script of the preceding letter.
    """
    scripts = np.array(list(map(get_script, tokens)))
    is_letter = scripts != ""
    letter_indices = np.where(is_letter, np.arange(len(scripts)), is_letter.argmax())
    return scripts[np.maximum.accumulate(letter_indices)]


def iter_words(tokens: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Yield `(offset, word)` for each CJK letter in `tokens`, and each run of another script."""
    offset = 0
    for script, group in groupby(tokens, get_script):
        run = "".join(group)
        if script == CJK:
            yield from enumerate(run, start=offset)
        elif script:
            yield offset, run
        offset += len(run)
