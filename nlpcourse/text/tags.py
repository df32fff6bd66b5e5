"""Labelled spans, BIO tags, and conversions between them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from nlpcourse.core.i18n import gettext
from nlpcourse.text.offsets import OffsetRange

OUTSIDE = "O"
# A run of letters and digits other than Chinese, a line break, or any other single character.
_TOKEN_PATTERN = regex.compile(r"[\w--\p{Han}]+|\n|\S", regex.V1)
# Other schemes mark the end of a span (E or L), its middle (M), or a span of one token (S or U).
PREFIXED_TAG_PATTERN = regex.compile(r"([BIMELSU])[-_](.+)")
_MALFORMED_TAG_PATTERN = regex.compile(r"[ME]|[bi][-_].+|.+[-_][BI]")
_OPENING_PREFIXES = "BSU"
_CLOSING_PREFIXES = "ELSU"


class Span(NamedTuple):
    """A labelled range of characters or tokens, from `start` up to but not including `end`.

    Args:
        attribute: The label, such as "speaker".
        start: The offset of the first character, or the index of the first token.
        end: The offset or index after the last.
        confidence: The extractor's confidence in the span.
    """

    attribute: str
    start: int
    end: int
    confidence: float = 1.0


def tokenize(text: str) -> list[str]:
    """Split `text` into tokens for tagging, keeping case, punctuation and line breaks.

    >>> tokenize("Dr Li, 4:30pm 在101")
    ['Dr', 'Li', ',', '4', ':', '30pm', '在', '101']
    """
    return _TOKEN_PATTERN.findall(text)


def get_token_offsets(text: str) -> list[OffsetRange]:
    """Return the `(start, end)` offsets of each token of `tokenize(text)`."""
    return [match.span() for match in _TOKEN_PATTERN.finditer(text)]


@lru_cache(maxsize=1000)
def parse_tag(tag: str) -> tuple[str, str]:
    """Return the `(prefix, attribute)` of `tag`. "speaker" means I-speaker, and "B" B-span."""
    if not isinstance(tag, str):
        raise TypeError(
            gettext(
                "tag={tag!r} is not a string, so it cannot mark a span. "
                "Use tags such as O and B-speaker.",
                tag=tag,
            )
        )
    if match := PREFIXED_TAG_PATTERN.fullmatch(tag):
        return match[1], match[2]
    if _MALFORMED_TAG_PATTERN.fullmatch(tag):
        raise ValueError(
            gettext(
                "Cannot parse tag={tag!r}. Write an upper-case prefix, a hyphen and a name, "
                "as in B-word.",
                tag=tag,
            )
        )
    return (tag, "span") if tag in ("B", "I") else ("I", tag)


def spans_of(tags: Iterable[str]) -> list[Span]:
    """Decode BIO `tags` into token spans. An I- tag with no span to continue begins a new one.

    >>> [span[:3] for span in spans_of(["O", "B-speaker", "I-speaker", "B-speaker"])]
    [('speaker', 1, 3), ('speaker', 3, 4)]
    """
    spans: list[Span] = []
    open_attribute = None
    for index, tag in enumerate(tags):
        if tag == OUTSIDE:
            open_attribute = None
            continue
        prefix, attribute = parse_tag(tag)
        is_continuation = attribute == open_attribute and prefix not in _OPENING_PREFIXES
        start = spans.pop().start if is_continuation else index
        spans.append(Span(attribute, start, index + 1))
        open_attribute = None if prefix in _CLOSING_PREFIXES else attribute
    return spans


def encode_bio_tags(spans: Iterable[Span], token_count: int) -> list[str]:
    """Return `token_count` BIO tags: B- begins each of `spans`, I- continues it, O is outside."""
    tags = [OUTSIDE] * token_count
    for attribute, start, end, _ in spans:
        tags[start:end] = [
            f"B-{attribute}" if index == start else f"I-{attribute}" for index in range(start, end)
        ]
    return tags


def to_token_spans(spans: Iterable[Span], token_offsets: Sequence[OffsetRange]) -> list[Span]:
    """Convert character `spans` to spans of the tokens that they overlap in `token_offsets`."""
    starts = [start for start, _ in token_offsets]
    ends = [end for _, end in token_offsets]
    return [
        span._replace(start=bisect_right(ends, span.start), end=bisect_left(starts, span.end))
        for span in spans
    ]


def to_character_spans(spans: Iterable[Span], token_offsets: Sequence[OffsetRange]) -> list[Span]:
    """Convert token `spans` to character spans, using each token's `token_offsets`."""
    return [
        span._replace(start=token_offsets[span.start][0], end=token_offsets[span.end - 1][1])
        for span in spans
    ]
