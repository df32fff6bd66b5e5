"""The errors of a malformed Boolean query."""

from enum import Enum
from typing import Any

from nlpcourse.core.i18n import N_, gettext

_CONTEXT_LENGTH = 40  # characters of the query to quote on each side of the error


class QueryErrorKind(Enum):
    """Why a query is malformed. Each value is the untranslated message."""

    TOO_LONG = N_("The query has {length:,} characters, and the maximum is {maximum:,}.")
    TOO_DEEP = N_("The query is nested too deeply: the maximum depth is {maximum}.")
    UNCLOSED_QUOTE = N_("This quotation mark is never closed.")
    UNCLOSED_BRACKET = N_("This bracket is never closed.")
    UNOPENED_BRACKET = N_("This bracket closes nothing.")
    MISSING_OPERAND = N_("A word is missing here.")
    UNEXPECTED_OPERATOR = N_(
        'A word should come here, not {operator}. To search for “{token}” itself, write "{token}".'
    )
    CHAINED_NEAR = N_("NEAR joins just two things. Write a NEAR b AND b NEAR c.")
    INVALID_NEAR_OPERAND = N_("NEAR joins words, phrases, or an OR of those.")
    INVALID_NEAR_DISTANCE = N_("NEAR's distance is from 1 to {maximum:,}.")
    AMBIGUOUS_NEAR_DISTANCE = N_(
        'For a distance write NEAR/{digits}, and for the number write "{digits}".'
    )
    AMBIGUOUS_CHINESE_OPERATOR = N_(
        "“{segment}” may be an operator or part of a phrase. "
        'Put a space on each side of an operator, or write "{word}".'
    )
    UNSUPPORTED_AMPERSAND = N_(
        '“{symbol}” is not an operator. Write AND, or put a name such as "Marks&Spencer" in quotes.'
    )
    UNSUPPORTED_AND = N_("“{symbol}” is not an operator. Write AND.")
    UNSUPPORTED_OR = N_("“{symbol}” is not an operator. Write OR.")
    UNSUPPORTED_NOT = N_("“{symbol}” is not an operator. Write NOT.")
    UNSUPPORTED_NEAR = N_(
        "“{symbol}” is not an operator. Write NEAR with a whole number and no space, like NEAR/3."
    )
    UNSUPPORTED_WILDCARD = N_(
        "“{symbol}” is not an operator. There are no wildcards. Join the forms with OR."
    )
    UNSUPPORTED_QUOTE = N_(
        '“{symbol}” is not an operator. A phrase needs double quotes, like "last ferry".'
    )
    UNSUPPORTED_BRACKET = N_("“{symbol}” is not an operator. Use round brackets.")


class QueryError(ValueError):
    """A malformed query. `place` is the index of the offending character, counting from 0.

    Args:
        kind: What is wrong. It is kept as the attribute `kind`.
        query: The query's text.
        place: The index of the offending character in `query`.
        values: The values of the placeholders in the message of `kind`.
    """

    def __init__(self, kind: QueryErrorKind, query: str, place: int, **values: Any) -> None:
        start, end = max(place - _CONTEXT_LENGTH, 0), place + _CONTEXT_LENGTH
        prefix, suffix = "…" if start > 0 else "", "…" if end < len(query) else ""
        location = gettext(
            "See character {position}: {excerpt}",
            position=place + 1,
            excerpt=f"{prefix}{query[start:place]}▶{query[place:end]}{suffix}",
        )
        super().__init__(f"{gettext(kind.value, **values)} {location}")
        self.kind, self.place = kind, place
