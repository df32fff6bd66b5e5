"""Packing words into arrays of code points, so that NumPy can compare many pairs at once."""

from collections.abc import Iterator, Sequence

import numpy as np

from nlpcourse.core.arrays import IntArray
from nlpcourse.core.i18n import gettext

MAX_WORD_LENGTH = 100  # the edit-distance table is quadratic in it
MAX_BATCH_SIZE = 1000  # words
BOUNDARY_CODE = 0  # before a word's first letter, and as padding after its last


def encode_words(words: Sequence[str]) -> IntArray:
    """Return a column for each of `words`: `BOUNDARY_CODE`, its code points, then padding.

    The result has shape `(max_length + 1, word_count)`.
    """
    max_length = max(map(len, words), default=0)
    if max_length > MAX_WORD_LENGTH:
        raise ValueError(
            gettext(
                "word={word!r:.20}… has length {length:,}. Pass words of at most {limit} letters.",
                word=max(words, key=len),
                length=max_length,
                limit=MAX_WORD_LENGTH,
            )
        )
    width = max_length + 1
    code_points = np.array(words, dtype=f"U{width}").view(np.int32).reshape(-1, width)
    # Rolling moves the last row, which is all padding, to the front.
    return np.roll(code_points.T, 1, axis=0).astype(np.int64, order="C")


def encode_pair(intended: str, typed: str) -> tuple[IntArray, IntArray]:
    """Encode `intended` and `typed` as a batch of one pair, each of shape `(length + 1, 1)`."""
    if not (isinstance(intended, str) and isinstance(typed, str)):
        raise TypeError(
            gettext(
                "Cannot compare intended={intended!r:.40} with typed={typed!r:.40}. "
                "Pass two words, each as a string.",
                intended=intended,
                typed=typed,
            )
        )
    return encode_words([intended]), encode_words([typed])


def iter_length_batches(lengths: IntArray) -> Iterator[IntArray]:
    """Yield batches of indices into `lengths`, shape `(word_count,)`, that share one length.

    Words of equal length need little padding. A batch has at most `MAX_BATCH_SIZE` indices.
    """
    for length in np.unique(lengths):
        indices = np.flatnonzero(lengths == length)
        yield from np.split(indices, range(MAX_BATCH_SIZE, len(indices), MAX_BATCH_SIZE))
