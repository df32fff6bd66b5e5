"""The channel model of spelling correction: P(typed | intended)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Self

import numpy as np
import pandas as pd

from nlpcourse.core.arrays import FloatArray, IntArray
from nlpcourse.core.i18n import gettext
from nlpcourse.core.validation import check_count, check_positive
from nlpcourse.lm.encoding import visible
from nlpcourse.lm.spelling.alignment import Edit, trace_back
from nlpcourse.lm.spelling.batching import (
    BOUNDARY_CODE,
    encode_pair,
    encode_words,
    iter_length_batches,
)
from nlpcourse.lm.spelling.edit_distance import EditCosts, build_unit_costs, damerau_levenshtein
from nlpcourse.text import normalise

EDIT_KINDS = ("substitute", "delete", "insert", "swap")
MAX_ALPHABET_SIZE = 500
# Each edit's rate is smoothed with this many extra opportunities at the mean rate of its kind.
PSEUDOCOUNT = 20
_BOUNDARY = chr(BOUNDARY_CODE)


class ErrorModel:
    """The probability of each spelling error, which is the channel model of a `Speller`.

    P(typed | intended) is the product of the probabilities of the edits on the most probable path.
    After `fit`, an edit's probability depends on two letters, x and y: x typed as y, y deleted
    after x, y inserted after x, or xy transposed.

    Args:
        chance: The probability of every edit until `fit` is called.

    Attributes:
        letters: The alphabet, after the word boundary at index 0.
        counts: The training count of each edit, indexed by kind, x and y. Its shape is
            `(4, len(letters) + 1, len(letters) + 1)`; the last index is for any unseen letter.
    """

    def __init__(self, chance: float = 0.001) -> None:
        check_positive("chance", chance, below=1)
        self._set_alphabet("")
        self.counts = np.zeros((len(EDIT_KINDS), 2, 2))
        self._costs = np.full(self.counts.shape, -np.log(chance))

    def _set_alphabet(self, letters: Iterable[str]) -> None:
        alphabet = sorted(set(letters) - {_BOUNDARY})
        if len(alphabet) > MAX_ALPHABET_SIZE:
            raise ValueError(
                gettext(
                    "typed and intended have {alphabet_size:,} distinct characters, over the "
                    "limit of {limit}. Train on words in an alphabetic script.",
                    alphabet_size=len(alphabet),
                    limit=MAX_ALPHABET_SIZE,
                )
            )
        self.letters = [_BOUNDARY, *alphabet]
        self._index_by_code_point = np.full(ord(self.letters[-1]) + 2, len(self.letters))
        self._index_by_code_point[list(map(ord, self.letters))] = range(len(self.letters))

    def _get_letter_indices(self, code_points: IntArray) -> IntArray:
        return self._index_by_code_point.take(code_points, mode="clip")

    def fit(self, typed: Iterable[str], intended: Iterable[str]) -> Self:
        """Estimate each edit's probability from misspellings `typed` and their `intended` words.

        The estimate is the edit's count over its opportunities, smoothed. Return the model.
        """
        typed, intended = _validate_training_pairs(typed, intended)
        self._set_alphabet("".join(typed + intended))
        self.counts = self._count_edits(typed, intended)
        opportunities = self._count_opportunities(intended)
        mean_rates = (self.counts.sum(axis=(1, 2)) + 1) / (opportunities.sum(axis=(1, 2)) + 2)
        smoothed_counts = self.counts + PSEUDOCOUNT * mean_rates[:, None, None]
        rates = smoothed_counts / (opportunities + PSEUDOCOUNT)
        self._costs = -np.log(np.minimum(rates, 1))
        return self

    def _count_edits(self, typed: list[str], intended: list[str]) -> FloatArray:
        size = len(self.letters) + 1
        counts = np.zeros((len(EDIT_KINDS), size, size))
        index_by_letter = {letter: index for index, letter in enumerate(self.letters)}
        pair_counts = Counter(zip(typed, intended, strict=True))
        for pair, edit in _iter_edits(list(pair_counts)):
            x, y = _get_edit_letters(edit, intended=pair[1])
            cell = EDIT_KINDS.index(edit.kind), index_by_letter[x], index_by_letter[y]
            counts[cell] += pair_counts[pair]
        return counts

    def _count_opportunities(self, intended: list[str]) -> FloatArray:
        """Return how often each edit was possible in `intended`, in the shape of `counts`."""
        letter_indices = self._get_letter_indices(encode_words(intended))
        previous, current = letter_indices[:-1], letter_indices[1:]
        bigram_counts = np.zeros(self.counts.shape[1:])
        np.add.at(bigram_counts, (previous, current), current != BOUNDARY_CODE)
        unigram_counts = bigram_counts.sum(axis=0)
        unigram_counts[BOUNDARY_CODE] = len(intended)
        unigram_counts = np.broadcast_to(unigram_counts[:, None], bigram_counts.shape)
        # In the order of EDIT_KINDS: deletion and transposition need both x and y.
        return np.array([unigram_counts, bigram_counts, unigram_counts, bigram_counts])

    @property
    def least_cost(self) -> float:
        """−ln of the probability of the most probable edit."""
        return float(self._costs.min())

    def costs(self, intended: IntArray, typed: IntArray) -> EditCosts:
        """Return −ln of each edit's probability, so that the cheapest path is the most probable.

        Args:
            intended: Words from `encode_words`, shape `(m + 1, pair_count)`.
            typed: Words from `encode_words`, shape `(n + 1, pair_count)`.
        """
        substitution, deletion, insertion, transposition = self._costs
        x, y = self._get_letter_indices(intended), self._get_letter_indices(typed)
        previous_x = np.roll(x, 1, axis=0)
        flat_indices = x[:, None] * len(insertion) + y
        substitution_costs = substitution.take(flat_indices)
        substitution_costs *= intended[:, None] != typed
        return EditCosts(
            deletion=deletion[previous_x, x],
            insertion=insertion.take(flat_indices),
            substitution=substitution_costs,
            transposition=transposition[previous_x, x],
        )

    def log_probs(self, typed: IntArray, intended: IntArray) -> FloatArray:
        """Return ln P(typed | intended) for a batch of encoded pairs, shape `(pair_count,)`.

        Args:
            typed: Words from `encode_words`, shape `(n + 1, pair_count)`.
            intended: Words from `encode_words`, shape `(m + 1, pair_count)`.
        """
        tables = damerau_levenshtein(intended, typed, self.costs(intended, typed))
        intended_lengths = np.count_nonzero(intended, axis=0)
        typed_lengths = np.count_nonzero(typed, axis=0)
        min_costs: FloatArray = tables[intended_lengths, typed_lengths, np.arange(tables.shape[2])]
        return -min_costs

    def prob(self, typed: str, intended: str) -> float:
        """Return P(`typed` | `intended`)."""
        return float(np.prod([probability for _, probability in self.edits(typed, intended)]))

    def edits(self, typed: str, intended: str) -> list[tuple[Edit, float]]:
        """Return `(edit, probability)` along the most probable path from `intended` to `typed`."""
        typed, intended = normalise(typed), normalise(intended)
        x, y = encode_pair(intended, typed)
        costs = self.costs(x, y)
        tables = damerau_levenshtein(x, y, costs)
        path = trace_back(intended, typed, tables, costs)
        edit_costs = np.diff([0, *(tables[edit.i, edit.j, 0] for edit in path)])
        return [
            (edit, probability)
            for edit, probability in zip(path, np.exp(-edit_costs).tolist(), strict=True)
            if edit.kind != "match"
        ]

    def commonest(self, top: int = 10) -> pd.DataFrame:
        """Return the `top` most frequent edits in training. ^ is the start of a word."""
        check_count("top", top)
        labels = [visible(letter).replace(_BOUNDARY, "^") for letter in self.letters]
        rows = []
        for cell in map(tuple, np.argwhere(self.counts)):
            kind, x, y = EDIT_KINDS[cell[0]], labels[cell[1]], labels[cell[2]]
            intended, typed = {
                "substitute": (x, y),
                "delete": (x + y, x),
                "insert": (x, x + y),
                "swap": (x + y, y + x),
            }[kind]
            rows.append((kind, intended, typed, int(self.counts[cell]), np.exp(-self._costs[cell])))
        table = pd.DataFrame(rows, columns=["edit", "intended", "typed", "count", "chance"])
        return table.sort_values("count", ascending=False, kind="stable", ignore_index=True)[:top]


def _validate_training_pairs(
    typed: Iterable[str], intended: Iterable[str]
) -> tuple[list[str], list[str]]:
    """Return `typed` and `intended` as lists of normalised words, or raise."""
    for name, words in {"typed": typed, "intended": intended}.items():
        if isinstance(words, str):
            raise TypeError(
                gettext(
                    "{name} must be a list of words, not the string {words!r:.40}. "
                    "Pass a list of misspellings and a list of their intended words.",
                    name=name,
                    words=words,
                )
            )
    typed, intended = list(map(normalise, typed)), list(map(normalise, intended))
    if len(typed) != len(intended) or not typed:
        raise ValueError(
            gettext(
                "len(typed)={typed_count} and len(intended)={intended_count} must be equal and "
                "above 0. Pass one intended word for each misspelling.",
                typed_count=len(typed),
                intended_count=len(intended),
            )
        )
    encode_words([max(typed + intended, key=len)])  # raises on a long word before `fit` mutates
    return typed, intended


def _iter_edits(pairs: list[tuple[str, str]]) -> Iterator[tuple[tuple[str, str], Edit]]:
    """Yield each `(typed, intended)` of `pairs` with each edit on its unit-cost alignment."""
    for batch in iter_length_batches(np.array([len(typed) for typed, _ in pairs])):
        batch_pairs = [pairs[index] for index in batch]
        typed, intended = zip(*batch_pairs, strict=True)
        x, y = encode_words(intended), encode_words(typed)
        costs = build_unit_costs(x, y)
        tables = damerau_levenshtein(x, y, costs)
        for pair_index, pair in enumerate(batch_pairs):
            path = trace_back(intended[pair_index], typed[pair_index], tables, costs, pair_index)
            yield from ((pair, edit) for edit in path if edit.kind != "match")


def _get_edit_letters(edit: Edit, intended: str) -> tuple[str, str]:
    """Return the letters x and y on which the probability of `edit` depends."""
    padded_word = _BOUNDARY + intended
    if edit.kind in ("substitute", "insert"):
        return padded_word[edit.i], edit.typed
    return padded_word[edit.i - 1], padded_word[edit.i]
