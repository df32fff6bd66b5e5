"""The parser of Boolean queries: from text to a `Query`, or to a `QueryError`."""

import re
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedToken

from nlpcourse.core.i18n import gettext
from nlpcourse.retrieval.boolean.errors import QueryError, QueryErrorKind
from nlpcourse.retrieval.boolean.operators import (
    CHINESE_PATTERN_BY_OPERATOR,
    NEAR_PATTERN,
    OPERATOR_PATTERN,
    build_standalone_pattern,
)
from nlpcourse.retrieval.boolean.query import Operator, Query
from nlpcourse.retrieval.boolean.unsupported_operators import check_word
from nlpcourse.retrieval.patterns import HAN_CHARACTER

MAX_QUERY_LENGTH = 5000  # characters
MAX_QUERY_DEPTH = 50
DEFAULT_NEAR_DISTANCE = 5  # tokens
MAX_NEAR_DISTANCE = 999_999

# From the lowest precedence to the highest. Adjacent operands mean AND.
_GRAMMAR = r"""
    ?disjunction: conjunction (_OR conjunction)*
    ?conjunction: unary (_AND? unary)*
    ?unary: _NOT unary -> negation | near
    ?near: atom (NEAR atom)?
    ?atom: WORD | PHRASE | "(" disjunction ")"

    PHRASE: /"[^"]*"/
    %ignore /\s+/
"""
_OPERATOR_BY_RULE: dict[str, Operator] = {
    "disjunction": "OR",
    "conjunction": "AND",
    "negation": "NOT",
}

_FULL_WIDTH_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_QUOTES_TO_ASCII = str.maketrans(dict.fromkeys("“”„「」『』«»", '"'))
_WORD_SEPARATOR = re.compile(
    rf"[;?、。《》〈〉…]|(?<!\d),|,(?!\d)|(?<={HAN_CHARACTER})(?::|\.(?![A-Za-z])|!(?!\w))"
)


def parse(query: str, any_case: bool = True) -> Query:
    """Return the syntax tree of `query`. NEAR binds tightest, then NOT, then AND, then OR.

    Without `any_case`, an operator must be in capitals, and 与, 或 and 非 are not operators.
    A malformed query raises `QueryError`.

    >>> parse("a OR b c")
    a OR (b AND c)
    """
    _check_query_type(query)
    return _parse_query(query, any_case)


def split_at_quotes(query: str) -> list[str]:
    """Split `query` at its quotation marks, so that the pieces at odd indices are phrases.

    Full-width characters become ASCII, and punctuation between words becomes a space. Each
    character is replaced by exactly one, so character offsets do not change.
    """
    _check_query_type(query)
    pieces = query.translate(_FULL_WIDTH_TO_ASCII | _QUOTES_TO_ASCII).split('"')
    pieces[::2] = [_WORD_SEPARATOR.sub(" ", piece) for piece in pieces[::2]]
    return pieces


def _check_query_type(query: str) -> None:
    if not isinstance(query, str):
        raise TypeError(
            gettext(
                "query must be a string, not {type_name}. Pass one piece of text.",
                type_name=type(query).__name__,
            )
        )


@cache
def _build_parser(any_case: bool) -> Lark:
    # In Lark, a leading underscore drops a terminal from the tree, and ".2" raises its priority.
    operator_patterns = {}
    for operator, chinese_pattern in CHINESE_PATTERN_BY_OPERATOR.items():
        pattern = build_standalone_pattern(operator)
        if any_case:  # next to another Chinese character, 非 may be part of a word such as 非洲
            pattern += f"|(?<!{HAN_CHARACTER})(?:{chinese_pattern})(?!{HAN_CHARACTER})"
        operator_patterns[f"_{operator}.2"] = pattern
    any_operator = "|".join([OPERATOR_PATTERN, *operator_patterns.values()])
    patterns = {
        **operator_patterns,
        "NEAR.2": build_standalone_pattern(NEAR_PATTERN),
        "WORD": rf'(?:(?!{any_operator})[^\s()"])+',
    }
    flags = "i" if any_case else ""
    terminals = "".join(f"{name}: /{pattern}/{flags}\n" for name, pattern in patterns.items())
    options: dict[str, Any] = {"parser": "lalr", "lexer": "basic", "propagate_positions": True}
    return Lark(_GRAMMAR + terminals, start="disjunction", **options)


@lru_cache(maxsize=16)  # one search parses its query for the results and again for the snippets
def _parse_query(query: str, any_case: bool) -> Query:
    if len(query) > MAX_QUERY_LENGTH:
        kind = QueryErrorKind.TOO_LONG
        raise QueryError(kind, query, MAX_QUERY_LENGTH, length=len(query), maximum=MAX_QUERY_LENGTH)
    normalised_query = '"'.join(split_at_quotes(query))
    if not normalised_query.strip():
        return Query(None)
    if normalised_query.count('"') % 2:
        raise QueryError(QueryErrorKind.UNCLOSED_QUOTE, query, normalised_query.rindex('"'))
    parser = _build_parser(any_case)
    try:
        tree = parser.parse(normalised_query)
    except UnexpectedToken as error:
        raise _convert_syntax_error(error, parser, query, normalised_query) from None
    return _build_node(tree, query, depth=0)


def _convert_syntax_error(
    error: UnexpectedToken, parser: Lark, query: str, normalised_query: str
) -> QueryError:
    token = error.token
    offset = len(query) if token.type == "$END" else _get_offset(token)
    open_bracket_offsets = []
    for preceding_token in parser.lex(normalised_query[:offset]):
        if preceding_token == "(":
            open_bracket_offsets.append(_get_offset(preceding_token))
        elif preceding_token == ")":
            open_bracket_offsets.pop()
    if token == ")" and not open_bracket_offsets:
        return QueryError(QueryErrorKind.UNOPENED_BRACKET, query, offset)
    is_operand_expected = "RPAR" not in error.accepts and "$END" not in error.accepts
    if is_operand_expected and token.type in ("$END", "RPAR"):
        return QueryError(QueryErrorKind.MISSING_OPERAND, query, offset)
    if is_operand_expected:
        kind = QueryErrorKind.UNEXPECTED_OPERATOR
        return QueryError(kind, query, offset, operator=token.upper(), token=str(token))
    if token.type == "NEAR":
        return QueryError(QueryErrorKind.CHAINED_NEAR, query, offset)
    return QueryError(QueryErrorKind.UNCLOSED_BRACKET, query, open_bracket_offsets[-1])


def _build_node(node: Tree[Token] | Token, query: str, depth: int) -> Query:
    if isinstance(node, Token):
        return _build_leaf(node, query)
    if depth >= MAX_QUERY_DEPTH:
        kind = QueryErrorKind.TOO_DEEP
        raise QueryError(kind, query, node.meta.start_pos, maximum=MAX_QUERY_DEPTH)
    if node.data == "near":
        return _build_near_node(node, query, depth)
    operands = tuple(_build_node(child, query, depth + 1) for child in node.children)
    return Query(_OPERATOR_BY_RULE[node.data], operands)


def _build_near_node(node: Tree[Token], query: str, depth: int) -> Query:
    left, near_token, right = node.children
    assert isinstance(near_token, Token)
    operands = _build_node(left, query, depth + 1), _build_node(right, query, depth + 1)
    descendants = (descendant for operand in operands for descendant in operand.walk())
    if any(descendant.operator not in (None, "OR") for descendant in descendants):
        raise QueryError(QueryErrorKind.INVALID_NEAR_OPERAND, query, _get_offset(near_token))
    if "/" not in near_token and isinstance(right, Token) and right.isdigit():
        kind = QueryErrorKind.AMBIGUOUS_NEAR_DISTANCE
        raise QueryError(kind, query, _get_offset(right), digits=str(right))
    digits = near_token.partition("/")[2] or str(DEFAULT_NEAR_DISTANCE)
    # The length is compared first, since `int` rejects thousands of digits with its own error.
    if len(digits) > len(str(MAX_NEAR_DISTANCE)) or int(digits) < 1:
        kind = QueryErrorKind.INVALID_NEAR_DISTANCE
        raise QueryError(kind, query, _get_offset(near_token), maximum=MAX_NEAR_DISTANCE)
    return Query("NEAR", operands, distance=int(digits))


def _build_leaf(token: Token, query: str) -> Query:
    original_text = query[token.start_pos : token.end_pos]
    if token.type == "PHRASE":
        return Query(None, text=original_text[1:-1], is_quoted=True)
    check_word(str(token), query, _get_offset(token))
    return Query(None, text=original_text)


def _get_offset(token: Token) -> int:
    return token.start_pos or 0
