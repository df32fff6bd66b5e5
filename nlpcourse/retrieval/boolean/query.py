"""The syntax tree of a Boolean query."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from nlpcourse.retrieval.boolean.operators import OPERATOR_PATTERN, has_chinese_operator

Operator = Literal["AND", "OR", "NOT", "NEAR"]


@dataclass(frozen=True, repr=False)
class Query:
    """A node of a Boolean query: an `operator` over `parts`, or a leaf with a `text`.

    Args:
        operator: "AND", "OR", "NOT" or "NEAR"; None for a leaf.
        parts: The operands.
        text: A leaf's word or phrase.
        distance: For NEAR, the maximum difference between the operands' positions.
        is_quoted: Whether a leaf was typed in quotation marks. Equality ignores it.
    """

    operator: Operator | None
    parts: tuple["Query", ...] = ()
    text: str = ""
    distance: int = 0
    is_quoted: bool = field(default=False, compare=False)

    @property
    def label(self) -> str:
        """This node without its operands, in query syntax: an operator, a word or a phrase."""
        if self.operator is None:
            return self.text if _is_bare_word(self.text) else f'"{self.text}"'
        return f"NEAR/{self.distance}" if self.operator == "NEAR" else self.operator

    def walk(self) -> Iterator["Query"]:
        """Yield every node in post-order: the operands before their operator."""
        for operand in self.parts:
            yield from operand.walk()
        yield self

    def __repr__(self) -> str:
        """Return the query with brackets around every nested operation."""
        operands = [f"({part})" if part.operator else repr(part) for part in self.parts]
        if self.operator == "NOT":
            return f"NOT {operands[0]}"
        return f" {self.label} ".join(operands) or self.label


def _is_bare_word(text: str) -> bool:
    """Return whether `text` parses as itself without quotation marks."""
    if not re.fullmatch(r"(?!\d+$)\w+", text):  # after NEAR, a number would be ambiguous
        return False
    return not (re.search(OPERATOR_PATTERN, text, re.IGNORECASE) or has_chinese_operator(text))
