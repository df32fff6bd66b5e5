"""Mapping normalised tokens back to their character offsets in the original text."""

from collections.abc import Iterable, Sequence

import regex

from nlpcourse.text.tokens import normalise

OffsetRange = tuple[int, int]  # start and end, in characters

# A run of ASCII with no combining marks, or else one grapheme cluster.
_SEGMENT_PATTERN = regex.compile(r"(?:[\x00-\x7f](?![^\x00-\x7f]))+|\X")


def spans(text: str, tokens: Iterable[str]) -> list[OffsetRange]:
    """Return the `(start, end)` offsets in `text` of each of `tokens`, searching left to right.

    Matching ignores case and Unicode normalisation. A token that is absent gets an empty span.

    >>> spans("Ｃat… dog", ["cat", "dog"])
    [(0, 3), (5, 8)]
    """
    folded_text, starts, ends = _fold_with_offsets(text)
    token_spans: list[OffsetRange] = []
    search_start = 0
    for token in tokens:
        folded_token = token.lower() if token.isascii() else _fold_case(token)
        match_start = folded_text.find(folded_token, search_start)
        if folded_token and match_start >= 0:
            search_start = match_start + len(folded_token)
            token_spans.append((starts[match_start], ends[search_start - 1]))
        else:
            previous_end = token_spans[-1][1] if token_spans else 0
            token_spans.append((previous_end, previous_end))
    return token_spans


def _fold_case(text: str) -> str:
    return normalise(text).casefold()


def _fold_with_offsets(text: str) -> tuple[str, Sequence[int], Sequence[int]]:
    """Return the case-folded `text`, and the original start and end of each of its characters.

    The offsets are needed because folding can change the length.
    """
    if text.isascii():
        return text.lower(), range(len(text)), range(1, len(text) + 1)
    folded_segments: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    for match in _SEGMENT_PATTERN.finditer(text):
        folded_segment = _fold_case(match[0])
        folded_segments.append(folded_segment)
        start, end = match.span()
        if match[0].isascii():
            starts += range(start, end)
            ends += range(start + 1, end + 1)
        else:
            starts += [start] * len(folded_segment)
            ends += [end] * len(folded_segment)
    return "".join(folded_segments), starts, ends
