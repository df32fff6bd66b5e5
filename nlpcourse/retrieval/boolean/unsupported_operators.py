"""Other systems' operators. Parsed as punctuation or words, they would silently change a query."""

import re

from nlpcourse.retrieval.boolean.errors import QueryError, QueryErrorKind
from nlpcourse.retrieval.boolean.operators import CHINESE_OPERATOR_CHARACTER, has_chinese_operator
from nlpcourse.retrieval.chinese_words import segment_chinese
from nlpcourse.retrieval.patterns import HAN_CHARACTER, build_ampersand_name_pattern

_LETTER = r"[^\W\d_]"
# Only in capitals, since a&b is more likely to mean a AND b.
_AMPERSAND_NAME = re.compile(build_ampersand_name_pattern("[A-Z]") + "(?!&)")
_PATTERN_BY_ERROR_KIND = {
    QueryErrorKind.UNSUPPORTED_AMPERSAND: r"&+",
    QueryErrorKind.UNSUPPORTED_AND: (
        rf"∧|∩|^\+|(?<={HAN_CHARACTER})\+|(?<={_LETTER})\+(?={_LETTER})"
    ),
    QueryErrorKind.UNSUPPORTED_OR: rf"\||∨|∪|(?<={HAN_CHARACTER})/|/(?={HAN_CHARACTER})",
    QueryErrorKind.UNSUPPORTED_NEAR: r"(?i)^/|^near/|^~(?=\d)",
    QueryErrorKind.UNSUPPORTED_NOT: (
        rf"^[-‐−–—!~¬]|[!¬](?=\w)|(?<={HAN_CHARACTER})[-−](?={_LETTER})|[-−](?={HAN_CHARACTER})"
    ),
    QueryErrorKind.UNSUPPORTED_WILDCARD: r"\*",
    QueryErrorKind.UNSUPPORTED_QUOTE: r"^['‘’]",
    QueryErrorKind.UNSUPPORTED_BRACKET: r"[\[\]{}【】]",
}
_FULL_WIDTH_MINUS = "－"
_CHINESE_OPERATOR_WORD = re.compile(f"{CHINESE_OPERATOR_CHARACTER}+|或者|并且|並且")


def check_word(word: str, query: str, offset: int) -> None:
    """Raise `QueryError` if `word`, at `offset` in `query`, has what may be meant as an operator.

    `word` is unquoted, and its full-width characters have been converted to ASCII.
    """
    masked_word = _AMPERSAND_NAME.sub(lambda name: name[0].replace("&", "_"), word)
    for kind, pattern in _PATTERN_BY_ERROR_KIND.items():
        if match := re.search(pattern, masked_word):
            raise QueryError(kind, query, offset + match.start(), symbol=match[0])
    # Unlike the hyphen of "e-mail", a full-width minus never joins a word.
    minus_offset = query.find(_FULL_WIDTH_MINUS, offset, offset + len(word))
    if minus_offset >= 0:
        kind = QueryErrorKind.UNSUPPORTED_NOT
        raise QueryError(kind, query, minus_offset, symbol=_FULL_WIDTH_MINUS)
    if not has_chinese_operator(word):
        return
    for segment in segment_chinese(word, join_unknown=False):
        if _CHINESE_OPERATOR_WORD.fullmatch(segment):
            kind = QueryErrorKind.AMBIGUOUS_CHINESE_OPERATOR
            raise QueryError(kind, query, offset, segment=segment, word=word)
        offset += len(segment)
