"""The CRF's default features, in groups. They were selected on training texts alone.

The names of the public functions appear in tables of weights, as in word[line_start].
"""

import numpy as np

from nlpcourse.core.arrays import BoolArray, IntArray
from nlpcourse.extraction.crf.features import Feature
from nlpcourse.extraction.sequence.batch import Batch
from nlpcourse.extraction.sequence.shapes import get_long_shape, shape
from nlpcourse.text import Vocabulary, normalise

OUTLINE_LENGTH = 6  # characters

# Functions of one token


def always(_: str) -> bool:
    """Return True for every token. The weights of this feature are the labels' biases."""
    return True


def word(token: str) -> str:
    """Return `token` normalised."""
    return normalise(token)


def outline(token: str) -> str:
    """Return the shape of the start of `token`, with one symbol for each character."""
    return get_long_shape(token[:OUTLINE_LENGTH])


class Affix:
    """A token's first `length` characters in lower case, or its last if `length` is negative."""

    def __init__(self, length: int) -> None:
        self._slice = slice(length) if length > 0 else slice(length, None)
        self.__name__ = f"{'first' if length > 0 else 'last'}{abs(length)}"

    def __call__(self, token: str) -> str:
        return token[self._slice].lower()


# Moves. Each returns, for each token, the index of another token: shape (token_count,).


def line_start(batch: Batch) -> IntArray:
    """Map each token of `batch` to the first of its line, which in a form names the field."""
    is_after_line_break = np.roll(batch.compute_mask(lambda token: token == "\n"), 1)
    return _find_run_starts(is_after_line_break | (batch.positions == 0))


def name_start(batch: Batch) -> IntArray:
    """Map each token of `batch` to the first of its run of capitalised words, or else to itself."""
    is_capitalised = batch.compute_mask(lambda token: token[:1].isupper())
    is_continuation = is_capitalised & np.roll(is_capitalised, 1)
    return _find_run_starts(~is_continuation | (batch.positions == 0))


def name_end(batch: Batch) -> IntArray:
    """Map each token of `batch` to the last of its run of capitalised words, or else to itself."""
    run_starts = name_start(batch)
    return run_starts.searchsorted(run_starts, "right") - 1


def mention(batch: Batch) -> IntArray:
    """Map each capitalised word or number in `batch` to another occurrence in the same text.

    The first occurrence maps to the second, and later ones to the first. Other tokens map to -1.
    """
    word_ids = Vocabulary().add(map(str.lower, batch.tokens))
    keys = batch.sentence_indices * len(batch) + word_ids
    _, first_indices, key_ids = np.unique(keys, return_index=True, return_inverse=True)
    mention_indices = first_indices[key_ids]
    repeat_indices = np.flatnonzero(mention_indices < np.arange(len(batch)))
    mention_indices[first_indices] = -1
    repeated_first_indices, first_repeats = np.unique(
        mention_indices[repeat_indices], return_index=True
    )
    mention_indices[repeated_first_indices] = repeat_indices[first_repeats]
    is_eligible = batch.compute_mask(lambda token: token[:1].isupper() or token[:1].isdigit())
    return np.where(is_eligible, mention_indices, -1)


def _find_run_starts(is_start: BoolArray) -> IntArray:
    """Return, for each index, the nearest index at or before it where `is_start` is True."""
    return np.maximum.accumulate(np.where(is_start, np.arange(len(is_start)), 0))


_FIRST_CHARACTER, _LAST_CHARACTER, _CURRENT_SHAPE = Affix(1), Affix(-1), Feature(shape)

GROUPS: dict[str, list[Feature]] = {
    "word": [Feature(always), Feature(word)],
    "spelling": [
        _CURRENT_SHAPE,
        Feature(outline),
        *map(Feature, [_FIRST_CHARACTER, Affix(2), Affix(3)]),
        *map(Feature, [_LAST_CHARACTER, Affix(-2), Affix(-3)]),
    ],
    "neighbours": [
        *(Feature(function, offset) for function in (word, shape) for offset in (-2, -1, 1, 2)),
        *(
            Feature(affix, offset)
            for affix in (_FIRST_CHARACTER, _LAST_CHARACTER)
            for offset in (-1, 1)
        ),
        Feature(shape, -1) & _CURRENT_SHAPE,
        _CURRENT_SHAPE & Feature(shape, 1),
        Feature(shape, -1) & _CURRENT_SHAPE & Feature(shape, 1),
    ],
    "line and name": [
        Feature(word, 0, (line_start,)) & _CURRENT_SHAPE,
        *(Feature(word, offset, (name_start,)) for offset in (-1, 0)),
        *(Feature(word, offset, (name_end,)) for offset in (0, 1)),
    ],
    "other mentions": [
        Feature(shape, 0, (mention,)),
        Feature(word, 0, (mention, line_start)),
        *(Feature(word, offset, (mention, name_start)) for offset in (-2, -1)),
        Feature(word, 1, (mention, name_end)),
    ],
}
FEATURES = tuple(feature for group in GROUPS.values() for feature in group)
