"""The Boolean model: each subquery is true or false for each document."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nlpcourse.core.arrays import BoolArray, IntArray
from nlpcourse.retrieval.boolean.query import Query
from nlpcourse.retrieval.inverted_index import InvertedIndex


class Occurrences(NamedTuple):
    """The occurrences of a word or phrase, sorted by `first_offsets`.

    Args:
        first_offsets: The token offset of each one's first term, `(occurrence_count,)`.
        last_offsets: The token offset of each one's last term, `(occurrence_count,)`.
        document_indices: The document that holds each one, `(occurrence_count,)`.
    """

    first_offsets: IntArray
    last_offsets: IntArray
    document_indices: IntArray

    def select(self, indexer: IntArray | BoolArray) -> "Occurrences":
        """Return the occurrences at `indexer`: indices, or a mask of `(occurrence_count,)`."""
        return Occurrences._make(column[indexer] for column in self)


def evaluate_query(index: InvertedIndex, query: Query) -> BoolArray | None:
    """Return whether each document of `index` satisfies `query`: its incidence vector, `(N,)`.

    Return None if `query` has only stop words. An enclosing operator then ignores it.
    """
    if not _has_terms(index, query):
        return None
    if query.operator in (None, "NEAR"):
        is_match = np.zeros(index.N, dtype=bool)
        is_match[_find_documents(index, query)] = True
        return is_match
    rows = [row for operand in query.parts if (row := evaluate_query(index, operand)) is not None]
    if query.operator == "NOT":
        return ~rows[0]
    combined: BoolArray = np.all(rows, axis=0) if query.operator == "AND" else np.any(rows, axis=0)
    return combined


def iter_positive_terms(query: Query, is_negated: bool = False) -> Iterator[Query]:
    """Yield the words, phrases and NEARs of `query` that are under an even number of NOTs.

    `is_negated` says whether `query` itself is under an odd number.
    """
    if query.operator in (None, "NEAR"):
        if not is_negated:
            yield query
    else:
        for operand in query.parts:
            yield from iter_positive_terms(operand, is_negated != (query.operator == "NOT"))


def find_occurrences(
    index: InvertedIndex, query: Query, document_indices: IntArray | None = None
) -> list[Occurrences]:
    """Return the occurrences of a word or phrase, or those of each operand of a NEAR.

    Args:
        index: The index to search.
        query: A leaf or a NEAR. An operand with only stop words is left out of the result.
        document_indices: The sorted documents to search, `(document_count,)`; None for all.
    """
    operands = _find_operand_occurrences(index, query, document_indices)
    if len(operands) < 2:
        return operands
    left, right = operands
    return [
        _filter_near(index, left, right, query.distance),
        _filter_near(index, right, left, query.distance),
    ]


def _get_terms(index: InvertedIndex, text: str) -> list[str]:
    """Return the terms of `text`. Calling a `PageAnalyser` would drop its indexed stop words."""
    analyser = index.analyser
    return [term for term in analyser.terms(analyser.tokenize(text)) if term is not None]


def _has_terms(index: InvertedIndex, query: Query) -> bool:
    return any(_get_terms(index, node.text) for node in query.walk() if node.operator is None)


def _find_documents(index: InvertedIndex, query: Query) -> IntArray:
    """Return the indices, with repeats, of the documents that match a leaf or a NEAR."""
    if query.operator is None and len(terms := _get_terms(index, query.text)) == 1:
        document_indices, _ = index.postings(terms[0])  # one term needs no positions
        return document_indices
    operands = _find_operand_occurrences(index, query)
    if len(operands) == 1:
        return operands[0].document_indices
    # Either operand gives the same documents, and the rarer one is faster to filter.
    candidates, neighbours = sorted(operands, key=lambda operand: len(operand.first_offsets))
    return _filter_near(index, candidates, neighbours, query.distance).document_indices


def _find_operand_occurrences(
    index: InvertedIndex, query: Query, document_indices: IntArray | None = None
) -> list[Occurrences]:
    """Return the occurrences of each operand of a NEAR, which may be an OR; or of a leaf."""
    operand_occurrences = []
    for operand in query.parts or [query]:
        leaves = dict.fromkeys(
            node for node in operand.walk() if node.operator is None and _has_terms(index, node)
        )
        if leaves:
            alternatives = [_find_phrase(index, leaf.text, document_indices) for leaf in leaves]
            merged = Occurrences._make(map(np.concatenate, zip(*alternatives, strict=True)))
            operand_occurrences.append(merged.select(merged.first_offsets.argsort(kind="stable")))
    return operand_occurrences


def _find_phrase(index: InvertedIndex, text: str, document_indices: IntArray | None) -> Occurrences:
    """Return where the terms of `text` are consecutive. An inner stop word matches any token."""
    terms = index.analyser.terms(index.analyser.tokenize(text))
    offsets_by_position = {
        position: index.places(term, document_indices)
        for position, term in enumerate(terms)
        if term is not None
    }
    # Starting from the rarest term leaves the fewest candidates to look up in the other lists.
    rarest_position, *other_positions = sorted(
        offsets_by_position, key=lambda position: len(offsets_by_position[position])
    )
    phrase_starts = offsets_by_position[rarest_position] - rarest_position
    for position in other_positions:
        offsets, required_offsets = offsets_by_position[position], phrase_starts + position
        next_offsets = offsets.take(offsets.searchsorted(required_offsets), mode="clip")
        phrase_starts = phrase_starts[next_offsets == required_offsets]
    first_offsets = phrase_starts + min(offsets_by_position)
    last_offsets = phrase_starts + max(offsets_by_position)
    occurrences = Occurrences(first_offsets, last_offsets, index.document_at(first_offsets))
    # Offsets run on from one document into the next, but a phrase must not.
    return occurrences.select(last_offsets < index.start_offsets[occurrences.document_indices + 1])


def _filter_near(
    index: InvertedIndex, candidates: Occurrences, neighbours: Occurrences, distance: int
) -> Occurrences:
    """Return the `candidates` with one of `neighbours` within `distance`, in the same document."""
    first_offsets, last_offsets, document_indices = candidates
    range_starts = np.maximum(first_offsets - distance, index.start_offsets[document_indices])
    range_ends = np.minimum(last_offsets + distance + 1, index.start_offsets[document_indices + 1])
    is_followed = _has_offset_in_range(neighbours.first_offsets, last_offsets + 1, range_ends)
    sorted_last_offsets = np.sort(neighbours.last_offsets, kind="stable")
    is_preceded = _has_offset_in_range(sorted_last_offsets, range_starts, first_offsets)
    return candidates.select(is_followed | is_preceded)


def _has_offset_in_range(sorted_offsets: IntArray, starts: IntArray, ends: IntArray) -> BoolArray:
    """Return whether each half-open range from `starts` to `ends` has one of `sorted_offsets`."""
    padded_offsets = np.append(sorted_offsets, np.iinfo(np.int64).max)
    is_in_range: BoolArray = padded_offsets[sorted_offsets.searchsorted(starts)] < ends
    return is_in_range
