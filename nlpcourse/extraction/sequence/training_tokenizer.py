"""Tokenize raw text in the same way as the sentences on which a tagger was trained."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import regex

from nlpcourse.text.offsets import OffsetRange
from nlpcourse.text.tags import get_token_offsets, tokenize

MAX_PIECE_COUNT = 12  # tokens of `tokenize` that may be joined into one

_DIGITS = regex.compile(r"\d+")


class TrainingTokenizer:
    """`tokenize`, adapted to training `sentences` with longer tokens, or with single characters.

    Longer tokens, such as 北京 or 4:30, are restored by forward maximum matching.
    """

    def __init__(self, sentences: Sequence[list[Any]] = ()) -> None:
        self._vocabulary: set[Any] = set().union(*sentences)
        has_only_characters = all(
            isinstance(token, str) and len(token) == 1 for token in self._vocabulary
        )
        self._is_character_level = has_only_characters and any(map(_has_split_word, sentences))

    @cached_property
    def _compound_keys(self) -> set[str]:
        """The keys of the training tokens that `tokenize` would split."""
        tokens = (token for token in self._vocabulary if isinstance(token, str))
        return {_get_key(token) for token in tokens if len(tokenize(token)) > 1}

    def find_offsets(self, text: str) -> list[OffsetRange]:
        """Return the start and end offsets of each token of `text`."""
        pieces = get_token_offsets(text)
        if self._is_character_level:
            return [(offset, offset + 1) for piece in pieces for offset in range(*piece)]
        if not self._compound_keys:
            return pieces
        offsets, first_index = [], 0
        while first_index < len(pieces):
            start = pieces[first_index][0]
            last_index = min(first_index + MAX_PIECE_COUNT, len(pieces)) - 1
            while (
                last_index > first_index
                and _get_key(text[start : pieces[last_index][1]]) not in self._compound_keys
            ):
                last_index -= 1
            offsets.append((start, pieces[last_index][1]))
            first_index = last_index + 1
        return offsets


def _get_key(token: str) -> str:
    """Return `token` with its numbers generalised, so that 4:30 in training also joins 11:15."""
    return _DIGITS.sub("0", token)


def _has_split_word(characters: list[str]) -> bool:
    """Return whether a run of letters or digits was split into single characters."""
    return any(tokenize(left + right) == [left + right] for left, right in pairwise(characters))
