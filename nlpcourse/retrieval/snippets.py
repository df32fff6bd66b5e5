"""Snippets: excerpts of documents with the query's matches highlighted."""

import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from html import escape
from itertools import pairwise

from nlpcourse.core.i18n import gettext
from nlpcourse.text.offsets import OffsetRange
from nlpcourse.text.tokens import collapse_whitespace
from nlpcourse.working import MATHJAX_IGNORE_CLASSES

MAX_PIECE_LENGTH = 750  # characters
_HORIZONTAL_RULE = re.compile(r"([-=_*~.#─])\1{3,}")
_MARK_TEMPLATE = '<mark style="background:rgba(42,134,196,0.3);color:inherit"><b>{}</b></mark>'
_RESULT_TEMPLATE = '<p style="margin:0 0 8px"><b>{}</b><br>{}</p>'


@dataclass(frozen=True, repr=False)
class Snippet:
    """One line of text with highlights.

    Args:
        pieces: `(text, is_highlighted)` pairs, in order.
    """

    pieces: list[tuple[str, bool]]

    @classmethod
    def from_spans(
        cls, text: str, highlights: Iterable[OffsetRange], max_piece_length: int = MAX_PIECE_LENGTH
    ) -> "Snippet":
        """Split `text` at `highlights`, and collapse its whitespace to make one line.

        Args:
            text: The excerpt.
            highlights: Sorted character spans. Those with only whitespace between are merged.
            max_piece_length: A longer piece loses its middle, since one token can be very long.
        """
        boundaries = [0]
        for start, end in highlights:
            is_adjacent = len(boundaries) > 1 and not text[boundaries[-1] : start].strip()
            if is_adjacent:
                boundaries[-1] = max(boundaries[-1], end)
            else:
                boundaries += [start, end]
        pieces = (text[start:end] for start, end in pairwise([*boundaries, len(text)]))
        return cls(
            [
                (_shorten_piece(piece, max_piece_length), index % 2 == 1)
                for index, piece in enumerate(pieces)
                if piece
            ]
        )

    def __repr__(self) -> str:
        return "".join(
            f"[{text}]" if is_highlighted else text for text, is_highlighted in self.pieces
        )

    def _repr_html_(self) -> str:
        markup = "".join(
            _MARK_TEMPLATE.format(escape(text)) if is_highlighted else escape(text)
            for text, is_highlighted in self.pieces
        )
        return f'<span class="{MATHJAX_IGNORE_CLASSES}">{markup}</span>'


class Snippets(dict[Hashable, Snippet]):
    """A snippet for each document id. A notebook displays them as a list of results."""

    def __repr__(self) -> str:
        lines = (f"{document_id}: {snippet}" for document_id, snippet in self.items())
        return "\n".join(lines) or gettext("No results.")

    def _repr_html_(self) -> str:
        paragraphs = (
            _RESULT_TEMPLATE.format(escape(str(document_id)), snippet._repr_html_())
            for document_id, snippet in self.items()
        )
        markup = "".join(paragraphs) or escape(gettext("No results."))
        return f'<div class="{MATHJAX_IGNORE_CLASSES}">{markup}</div>'


def _shorten_piece(piece: str, max_length: int) -> str:
    piece = _HORIZONTAL_RULE.sub(r"\1\1\1", collapse_whitespace(piece))
    if len(piece) <= max_length:
        return piece
    half_length = max_length // 2
    return f"{piece[:half_length]} … {piece[-half_length:]}"
