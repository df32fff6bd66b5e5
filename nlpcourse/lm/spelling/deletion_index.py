"""An index that finds the dictionary words near a misspelling without scanning the dictionary.

Two words are neighbours if deleting up to two letters from each, or three from a long word, can
make them equal. That covers every word within two edits, and some more distant ones. The method is
from Wolf Garbe's SymSpell.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from math import comb

import numpy as np

from nlpcourse.core.arrays import IntArray
from nlpcourse.lm.spelling.batching import encode_words, iter_length_batches

MIN_LONG_WORD_LENGTH = 7
MAX_DELETION_COUNT = 3  # for a long word
MAX_SHORT_WORD_DELETION_COUNT = 2
_HASH_BASE = 0x1E3779B97F4A7C15  # large and odd, to avoid collisions
_LENGTH_RADIX = 128  # exceeds the length of any word
_EMPTY_ARRAY = np.zeros(0, dtype=np.int64)


class DeletionIndex:
    """A sorted array of the hashes of every deletion variant of the words of `dictionary`."""

    def __init__(self, dictionary: Sequence[str]) -> None:
        # An entry is a variant's hash, with the low bits replaced by its word's index.
        self._index_mask = (1 << len(dictionary).bit_length()) - 1
        entry_batches = (
            (hashes & ~self._index_mask | word_indices).ravel()
            for hashes, word_indices, _ in _iter_variant_hashes(dictionary)
        )
        self._entries = np.concatenate([_EMPTY_ARRAY, *entry_batches])
        self._entries.sort()

    def find_neighbours(self, queries: Sequence[str]) -> tuple[IntArray, IntArray, IntArray]:
        """Return every pair of one of `queries` and a neighbour in the dictionary, sorted.

        Returns:
            `(query_indices, word_indices, common_lengths)`, each `(pair_count,)`. A common length
            is that of the pair's longest common subsequence.
        """
        # A result is packed as (query index × word_radix + word index) × _LENGTH_RADIX + length,
        # so that one sort groups each pair with its longest variant last.
        word_radix = self._index_mask + 1
        hash_batches, partial_results = [_EMPTY_ARRAY], [_EMPTY_ARRAY]
        for hashes, query_indices, variant_length in _iter_variant_hashes(queries):
            hash_batches.append(hashes.ravel() & ~self._index_mask)
            packed_queries = query_indices * word_radix * _LENGTH_RADIX + variant_length
            partial_results.append(np.tile(packed_queries, len(hashes)))
        query_hashes = np.concatenate(hash_batches)
        sort_order = query_hashes.argsort()  # searching in sorted order is much faster
        word_indices, match_counts = self._search_hashes(query_hashes[sort_order])
        results = np.repeat(np.concatenate(partial_results)[sort_order], match_counts)
        results = np.sort(results + word_indices * _LENGTH_RADIX)
        pairs = results // _LENGTH_RADIX
        is_longest = np.diff(pairs, append=-1) != 0
        return *np.divmod(pairs[is_longest], word_radix), results[is_longest] % _LENGTH_RADIX

    def _search_hashes(self, hashes: IntArray) -> tuple[IntArray, IntArray]:
        """Return the word index of every entry that matches `hashes`, and each hash's count."""
        starts = self._entries.searchsorted(hashes)
        match_counts = self._entries.searchsorted(hashes | self._index_mask, side="right") - starts
        output_starts = match_counts.cumsum() - match_counts
        indices = np.arange(match_counts.sum()) + np.repeat(starts - output_starts, match_counts)
        return self._entries[indices] & self._index_mask, match_counts


def count_index_entries(word: str) -> int:
    """Return the number of deletion variants of `word`: 22 for six letters, 1,351 for twenty."""
    deletion_counts = range(_get_max_deletion_count(len(word)) + 1)
    return sum(comb(len(word), deletion_count) for deletion_count in deletion_counts)


def _get_max_deletion_count(length: int) -> int:
    return MAX_DELETION_COUNT if length >= MIN_LONG_WORD_LENGTH else MAX_SHORT_WORD_DELETION_COUNT


def _iter_variant_hashes(words: Sequence[str]) -> Iterator[tuple[IntArray, IntArray, int]]:
    """Yield `(hashes, word_indices, variant_length)` for batches of `words` of equal length.

    `hashes` has shape `(variant_count, batch_size)`, and `word_indices` `(batch_size,)`.
    """
    for word_indices in iter_length_batches(np.array(list(map(len, words)))):
        code_points = encode_words([words[index] for index in word_indices.tolist()])[1:]
        length = len(code_points)
        for variant_length in range(max(length - _get_max_deletion_count(length), 1), length + 1):
            # A polynomial hash of the remaining letters, modulo 2⁶⁴ by overflow.
            powers = np.full(variant_length, _HASH_BASE).cumprod()
            hashes = powers @ code_points[_get_subsequence_indices(length, variant_length)]
            yield hashes, word_indices, variant_length


@cache
def _get_subsequence_indices(length: int, subsequence_length: int) -> IntArray:
    return np.array(list(combinations(range(length), subsequence_length)))
