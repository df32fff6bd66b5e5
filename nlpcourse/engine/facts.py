"""Times and prices to show beside a result, from the sentence that best matches the query."""

from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import Any

import regex

from nlpcourse.core.i18n import gettext
from nlpcourse.engine.prices import CHINESE_NUMERAL, PRICE
from nlpcourse.extraction import Template, TemplateExtractor
from nlpcourse.retrieval import Analyser
from nlpcourse.retrieval.snippets import Snippet

FactExtractor = Callable[[str], Mapping[str, Any]]

_TIME_24_HOUR = r"(?:[01]?\d|2[0-3]):[0-5]\d(?![\]\d]|:\d)"
_AM_PM = r"(?<!\b1(?= am \w)) ?[ap](?:m\b|\.m\.)"  # OCR text has "1 am" for "I am"
_HOUR = r"\d\d?(?:[:.]\d\d)?"
_CHINESE_DAY_PERIOD = "(?:[上中下]午|[早晚]上)"
_CHINESE_NUMBER = rf"(?:{CHINESE_NUMERAL}{{1,3}}|\d\d?)"
_TIME = (
    rf"{_CHINESE_DAY_PERIOD}?(?<![\[\d:.])"
    rf"(?:(?:\d\d?(?: to |[-–]))?{_HOUR}{_AM_PM}|{_TIME_24_HOUR})"
    rf"|{_CHINESE_DAY_PERIOD}{_CHINESE_NUMBER}点(?:半|{_CHINESE_NUMBER}分?)?"
)

FACTS = TemplateExtractor(
    {
        "time": Template(target=rf"(?:{_TIME})(?:(?: to |[-–到])(?:{_TIME}))?", ignore_case=True),
        "price": PRICE,
    }
)
# A full stop does not end a sentence after an initial or a title, or before a lower-case letter.
_SENTENCE_END = regex.compile(
    r"(?<!\b(?:\p{Lu}|Dr|Mrs?|Ms|Prof|Rs|Mio|Mrd))[.!?][\"”]? (?![\p{Ll}…])|[。！？]"
)
_LAST_CLAUSE_END = regex.compile(r"[,;] |；|(?<!\d)，|，(?!\d)", regex.REVERSE)


def extract_facts(
    passage: Snippet, required_terms: set[str], analyser: Analyser, extract: FactExtractor
) -> dict[str, Any]:
    """Return the first facts that `extract` finds in a sentence with all the `required_terms`.

    Args:
        passage: The text to search, with the query's matches highlighted.
        required_terms: The terms that a sentence's highlights must include.
        analyser: Converts the highlights to terms.
        extract: A function from a sentence to its attributes. Values of None are dropped.
    """
    for text in _iter_candidate_texts(passage, required_terms, analyser):
        record = extract(text)
        if not isinstance(record, Mapping):
            raise ValueError(
                gettext(
                    "extract returned {value!r:.40}. "
                    "It must return a dict from each attribute to its value.",
                    value=record,
                )
            )
        if facts := {name: value for name, value in record.items() if value is not None}:
            return facts
    return {}


def _iter_candidate_texts(
    passage: Snippet, required_terms: set[str], analyser: Analyser
) -> Iterator[str]:
    """Yield the sentences that have `required_terms` and the most distinct highlighted terms.

    Before each whole sentence, yield its end, from the clause with the last highlight.
    """
    text, highlights = "", []
    for piece, is_highlighted in passage.pieces:
        if is_highlighted:
            highlights += [(len(text), term) for term in analyser(piece)]
        text += piece
    sentence_ends = (match.end() for match in _SENTENCE_END.finditer(text))
    candidates = []
    for start, end in pairwise([0, *sentence_ends, len(text)]):
        offsets_by_term = {term: offset for offset, term in highlights if start <= offset < end}
        if required_terms <= offsets_by_term.keys():
            candidates.append((start, end, offsets_by_term))

    max_term_count = max((len(offsets_by_term) for *_, offsets_by_term in candidates), default=0)
    for start, end, offsets_by_term in candidates:
        sentence = text[start:end]
        # In a truncated sentence, $1,299 might be extracted as $1.
        is_truncated = sentence.startswith("… ") or sentence.endswith(" …")
        if is_truncated or len(offsets_by_term) < max_term_count:
            continue
        # In "breakfast 7:30, lunch 12:00", the time for lunch is in the clause with "lunch".
        last_offset = max(offsets_by_term.values(), default=start)
        if clause_end := _LAST_CLAUSE_END.search(text, start, last_offset):
            yield text[clause_end.end() : end]
        yield sentence
