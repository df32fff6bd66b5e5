"""Hearst patterns: phrases such as "crops such as wheat", which imply that wheat is a crop."""

from collections import Counter
from collections.abc import Iterable

import pandas as pd
import regex

from nlpcourse.extraction.extractor import to_text_list
from nlpcourse.text.tokens import collapse_whitespace

# With no parser, a noun phrase is one content word, or a run of capitalised words.
_FUNCTION_WORDS = """
    a all also among an and any are as at be been but by can etc for from had has have he her
    his i if in into is it its many may more most much no not now of on one or other others our
    same several shall should so some such than that the their them there these they this those
    to under upon us was we were what when where which while who whose will with would you your
"""
_FUNCTION_WORD = rf"(?i:{'|'.join(_FUNCTION_WORDS.split())})\b"
_CONTENT_WORD = rf"\b(?!{_FUNCTION_WORD})\p{{L}}[\p{{L}}-]*+"
_CAPITALISED = rf"(?=\p{{Lu}}){_CONTENT_WORD}"
_HYPONYM = rf"(?:the |an? )?(?P<member>{_CAPITALISED}(?: {_CAPITALISED}){{1,3}}|{_CONTENT_WORD})"
_HYPERNYM = rf"(?P<kind>{_CONTENT_WORD})(?<=[^su]s)"  # a plural
# In "such as public health", "public" is not a hyponym, because the phrase continues.
_PHRASE_END = rf"(?= ?[^\w\s]| {_FUNCTION_WORD}|$)"
_ITEM = rf"{_HYPONYM}{_PHRASE_END}"
# A list ends with "and", "or" or "etc", or else it has at least three items and ends the sentence.
_LIST_TAIL = rf"(?:, {_ITEM}){{0,12}}(?:,? (?:and|or) {_ITEM}|, etc\b)|(?:, {_ITEM}){{2,12}}\.?$"
_LIST = rf"{_ITEM}(?:{_LIST_TAIL})?"
_LEADING_LIST = rf"(?:{_HYPONYM}, ){{0,12}}{_HYPONYM}"

# Each value is (required substring, pattern). The substring quickly rules out most sentences.
PATTERNS = {
    "X such as Y": ("such as", rf"{_HYPERNYM},? such as {_LIST}"),
    "such X as Y": ("s as ", rf"\b[Ss]uch {_HYPERNYM} as {_LIST}"),
    "Y and other X": ("and other ", rf"{_LEADING_LIST},? and other {_HYPERNYM}"),
    "Y or other X": ("or other ", rf"{_LEADING_LIST},? or other {_HYPERNYM}"),
    "X including Y": ("including", rf"{_HYPERNYM},? including {_LIST}"),
    "X especially Y": ("especially", rf"{_HYPERNYM},? especially {_LIST}"),
}


def hearst(texts: Iterable[str]) -> pd.DataFrame:
    """Return each hyponym (`member`) and hypernym (`kind`) that a pattern finds in English `texts`.

    The other columns are the `pattern` and its `count`. The most frequent row is first.
    """
    sentences = [
        sentence
        for text in to_text_list(texts)
        for sentence in collapse_whitespace(text).split(". ")
    ]
    relation_counts: Counter[tuple[str, str, str]] = Counter()
    for pattern_name, (required_substring, source) in PATTERNS.items():
        pattern = regex.compile(source)
        for sentence in sentences:
            if required_substring not in sentence:
                continue
            for match in pattern.finditer(sentence):
                hypernym = match["kind"].lower()
                relation_counts.update(
                    (hyponym, hypernym, pattern_name) for hyponym in match.captures("member")
                )
    rows = [(*relation, count) for relation, count in relation_counts.most_common()]
    return pd.DataFrame(rows, columns=["member", "kind", "pattern", "count"])
