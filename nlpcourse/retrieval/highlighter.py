"""Snippet selection: the window of a document that best shows why it matched.

A *position* counts tokens from the start of one document, and a token *offset* counts them from
the start of the collection.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import chain

from nlpcourse.core.arrays import IntArray
from nlpcourse.core.validation import check_count
from nlpcourse.retrieval.analyser import Analyser
from nlpcourse.retrieval.inverted_index import InvertedIndex
from nlpcourse.retrieval.patterns import HAN_CHARACTER
from nlpcourse.retrieval.snippets import MAX_PIECE_LENGTH, Snippet
from nlpcourse.text import spans
from nlpcourse.text.offsets import OffsetRange

DEFAULT_SNIPPET_SIZE = 30  # tokens
MAX_TITLE_LENGTH = 250  # characters
_MAX_CHARACTERS_PER_TOKEN = 25  # on average; it scales the limit on a long snippet's pieces
_NON_WHITESPACE = re.compile(r"\S")
# "It's" and "1,299" are two tokens each, and a snippet must not begin or end between them.
_COMPOUND_PREFIX = re.compile(r"(?:[A-Za-z\d]+['’.,:-])+\Z")
_COMPOUND_SUFFIX = re.compile(r"(?:['’.,:-][A-Za-z\d]+)+")
_MAX_AFFIX_LENGTH = 20  # characters

MatchOffsets = tuple[IntArray, IntArray]  # the first and last token offset of each match, sorted
WindowSelector = Callable[[list[list[int]], int], int]


def best_window(positions: list[list[int]], size: int) -> int:
    """Return the position of the match that starts the window with the most distinct query terms.

    Args:
        positions: A sorted list of positions for each query term.
        size: The window's length, in tokens. Among equal windows, the earliest is selected.

    >>> best_window([[0, 20], [22]], size=5)
    20
    """
    matches = sorted(
        (position, term_index)
        for term_index, term_positions in enumerate(positions)
        for position in term_positions
    )
    # A sliding window: matches enter at `next_index`, and leave at the end of each iteration.
    counts_in_window, distinct_count, next_index = [0] * len(positions), 0, 0
    best_start, best_distinct_count = 0, 0
    for start, leaving_term in matches:
        while next_index < len(matches) and matches[next_index][0] < start + size:
            entering_term = matches[next_index][1]
            distinct_count += counts_in_window[entering_term] == 0
            counts_in_window[entering_term] += 1
            next_index += 1
        if distinct_count > best_distinct_count:
            best_start, best_distinct_count = start, distinct_count
        if best_distinct_count == len(positions):
            break
        counts_in_window[leaving_term] -= 1
        distinct_count -= counts_in_window[leaving_term] == 0
    return best_start


def get_left_context_size(size: int) -> int:
    """Return how many tokens precede the window in a snippet of `size` tokens."""
    return size // 5


def get_title(text: str) -> str:
    """Return the first line of `text` if it is short and more text follows, or else ""."""
    end = text.find("\n", 0, MAX_TITLE_LENGTH)
    return text[:end] if end > 0 and _NON_WHITESPACE.search(text, end) else ""


def highlight_terms(analyser: Analyser, text: str, phrases: Iterable[str]) -> Snippet:
    """Return all of `text`, which need not be indexed, with each of `phrases` highlighted.

    `analyser` converts both to terms.
    """
    tokens = analyser.tokenize(text)
    terms, token_spans = analyser.terms(tokens), spans(text, tokens)
    highlights = []
    for phrase in set(phrases):
        phrase_terms = analyser.terms(analyser.tokenize(phrase))
        length = len(phrase_terms)
        highlights += [
            (token_spans[start][0], token_spans[start + length - 1][1])
            for start in range(len(terms))
            if length and terms[start : start + length] == phrase_terms
        ]
    return Snippet.from_spans(text, sorted(highlights))


class Highlighter:
    """Builds snippets from the documents of `index`.

    A document is divided into blocks, so that token spans are computed only near the snippet.
    """

    def __init__(self, index: InvertedIndex) -> None:
        self._texts = index.texts.tolist()
        self._start_offsets, self._end_offsets = index.start_offsets, index.text_end_offsets
        self._tokenize = index.analyser.tokenize
        self._block_pattern = _compile_block_pattern(index.analyser)
        self._block_starts_by_document: dict[int, tuple[list[int], list[int]]] = {}

    def build_snippet(
        self,
        document_index: int,
        matches: list[MatchOffsets],
        size: int,
        select_window: WindowSelector,
        skip_title: bool,
    ) -> Snippet:
        """Return the snippet of one document.

        Args:
            document_index: The document's index in the collection.
            matches: For each term or phrase of the query, the first and last token offsets of its
                matches, each `(match_count,)`. Matches in other documents are ignored.
            size: The snippet's length, in tokens.
            select_window: A function with the signature of `best_window`.
            skip_title: Whether to leave out a short first line.
        """
        check_count("size", size, minimum=1)
        start_offset = int(self._start_offsets[document_index])
        end_offset = int(self._end_offsets[document_index])
        title = get_title(self._texts[document_index]) if skip_title else ""
        body = range(len(self._tokenize(title)) if title else 0, end_offset - start_offset)

        first_positions, last_positions = [], []
        for first_offsets, last_offsets in matches:
            low, high = first_offsets.searchsorted((start_offset + body.start, end_offset)).tolist()
            if low < high:
                first_positions.append((first_offsets[low:high] - start_offset).tolist())
                last_positions.append((last_offsets[low:high] - start_offset).tolist())
        # Paired before the call to `select_window`, which may modify its argument.
        match_bounds = list(zip(chain(*first_positions), chain(*last_positions), strict=True))

        start, context_size = 0, get_left_context_size(size)
        if first_positions:
            start = int(select_window(first_positions, size - context_size)) - context_size
        start = max(min(start, body.stop - size), body.start)
        window = range(start, min(start + size, body.stop))

        text, token_spans = self._extract_window(document_index, window, body, len(title))
        last_position = start + len(token_spans) - 1
        highlights = []
        for first, last in match_bounds:
            first, last = max(first, start), min(last, last_position)
            if first <= last:
                highlights.append((token_spans[first - start][0], token_spans[last - start][1]))
        max_piece_length = max(_MAX_CHARACTERS_PER_TOKEN * size, MAX_PIECE_LENGTH)
        return Snippet.from_spans(text, sorted(highlights), max_piece_length)

    def _extract_window(
        self, document_index: int, window: range, body: range, title_length: int
    ) -> tuple[str, list[OffsetRange]]:
        """Return the text of `window`, with an ellipsis where `body` continues, and token spans."""
        text_start, text, token_spans = self._extract_blocks(document_index, window)
        body_text = text[max(title_length - text_start, 0) :].lstrip()
        start, prefix = len(text) - len(body_text), ""
        end, suffix = len(text.rstrip()), ""
        if token_spans and window.start > body.start:
            start, prefix = token_spans[0][0], "… "
            if match := _COMPOUND_PREFIX.search(text, max(start - _MAX_AFFIX_LENGTH, 0), start):
                start = match.start()
        if token_spans and window.stop < body.stop:
            end, suffix = token_spans[-1][1], " …"
            if match := _COMPOUND_SUFFIX.match(text, end, end + _MAX_AFFIX_LENGTH):
                end = match.end()
        shift = len(prefix) - start
        shifted_spans = [(low + shift, high + shift) for low, high in token_spans]
        return prefix + text[start:end] + suffix, shifted_spans

    def _extract_blocks(
        self, document_index: int, window: range
    ) -> tuple[int, str, list[OffsetRange]]:
        """Return the start and the text of the blocks around `window`, and its token spans."""
        character_starts, token_starts = self._get_block_starts(document_index, window.stop)
        first_block = max(bisect_right(token_starts, window.start - 1) - 1, 0)
        end_block = min(bisect_right(token_starts, window.stop), len(token_starts) - 1)
        text_start, first_position = character_starts[first_block], token_starts[first_block]
        text = self._texts[document_index][text_start : character_starts[end_block]]
        tokens = self._tokenize(text)[: window.stop - first_position]
        return text_start, text, spans(text, tokens)[window.start - first_position :]

    def _get_block_starts(
        self, document_index: int, max_position: int
    ) -> tuple[list[int], list[int]]:
        """Return each block's first character and first token, extending past `max_position`."""
        character_starts, token_starts = self._block_starts_by_document.setdefault(
            document_index, ([0], [0])
        )
        while token_starts[-1] <= max_position and (
            block := self._block_pattern.match(self._texts[document_index], character_starts[-1])
        ):
            token_starts.append(token_starts[-1] + len(self._tokenize(block[0])))
            character_starts.append(block.end())
        return character_starts, token_starts


def _compile_block_pattern(analyser: Analyser) -> re.Pattern[str]:
    """Return a pattern for about 400 characters that end at a token boundary of `analyser`.

    If no boundary is guaranteed, or none is near, the block is the rest of the text.
    """
    if not analyser.has_whitespace_boundaries:
        return re.compile(".+", re.DOTALL)
    boundary = rf"\s+|(?={HAN_CHARACTER})" if analyser.has_han_boundaries else r"\s+"
    return re.compile(rf".{{1,400}}(?:.{{0,2000}}?(?:{boundary})|.*)", re.DOTALL)
