"""Translate a pattern parsed by `re` into source that has the same meaning in `regex`.

Only `regex` has a timeout, but its syntax, \\w and \\s differ from those of `re`.
"""

import re
import string
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

# `re` cannot parse \p{Han}, so the nth such class is parsed as code point FIRST_PLACEHOLDER + n.
FIRST_PLACEHOLDER = 0xD800  # surrogates do not occur in text
VERSION_FLAGS = "(?V1)"  # enables nested sets
_UNICODE_CLASSES = {"DIGIT": r"\d", "SPACE": r"\s\x1c-\x1f", "WORD": r"\p{L}\p{N}_"}
_ASCII_CLASSES = {"DIGIT": "0-9", "SPACE": r"\t-\r\x20", "WORD": "a-zA-Z0-9_"}
_REPEAT_SUFFIXES = {"MAX_REPEAT": "", "MIN_REPEAT": "?", "POSSESSIVE_REPEAT": "+"}


class UnsupportedOpcodeError(Exception):
    """The parser of `re` produced an opcode that has no translation. The argument is its name."""


@dataclass(frozen=True)
class Translator:
    """Translates the nodes of a parse tree that are in the scope of one set of flags.

    Args:
        flags: The flags of `re` that apply to the nodes.
        unicode_classes: The classes, such as \\p{Han}, in the order of their placeholders.
        group_offset: A number to add to every group reference.
    """

    flags: int
    unicode_classes: Sequence[str] = ()
    group_offset: int = 0

    def enter_group(self, added_flags: int, removed_flags: int) -> "Translator":
        """Return the translator for the body of a group (?`added_flags`-`removed_flags`:...)."""
        flags = self.flags & ~re.ASCII if added_flags & re.UNICODE else self.flags
        return replace(self, flags=(flags | added_flags) & ~removed_flags)

    def translate_scope(self, nodes: Iterable[Any]) -> str:
        """Return `nodes` as one group that sets its own case sensitivity."""
        case_flags = "i-f" if self.flags & re.IGNORECASE else "-i"  # with f, ß would match ss
        return f"(?{case_flags}:{self._translate_sequence(nodes)})"

    def _translate_sequence(self, nodes: Iterable[Any]) -> str:
        return "".join(self._translate_node(str(opcode), argument) for opcode, argument in nodes)

    def _translate_node(self, opcode: str, argument: Any) -> str:
        translate = self._translate_sequence
        match opcode, argument:
            case "LITERAL", code_point:
                return self.get_unicode_class(code_point) or _escape_literal(chr(code_point))
            case "NOT_LITERAL", code_point:
                return f"[^{self._translate_node('LITERAL', code_point)}]"
            case "ANY", _:
                return "(?s:.)" if self.flags & re.DOTALL else "."
            case "IN", members:
                return f"[{translate(members)}]"
            case "NEGATE", _:
                return "^"
            case "RANGE", (first, last):
                return rf"\U{first:08x}-\U{last:08x}"
            case "CATEGORY", category:
                return self._translate_category(str(category))
            case "AT", anchor:
                return self._translate_anchor(str(anchor))
            case "BRANCH", (_, branches):
                return f"(?:{'|'.join(map(translate, branches))})"
            case "SUBPATTERN", (group, added_flags, removed_flags, body):
                source = self.enter_group(added_flags, removed_flags).translate_scope(body)
                return f"({source})" if group else source
            case "ATOMIC_GROUP", body:
                return f"(?>{translate(body)})"
            case _, (minimum, maximum, body) if opcode in _REPEAT_SUFFIXES:
                bounds = f"{minimum},{'' if str(maximum) == 'MAXREPEAT' else maximum}"
                return f"(?:{translate(body)}){{{bounds}}}{_REPEAT_SUFFIXES[opcode]}"
            case "ASSERT" | "ASSERT_NOT", (direction, body):
                operator = ("<" if direction < 0 else "") + ("=" if opcode == "ASSERT" else "!")
                return f"(?{operator}{translate(body)})"
            case "FAILURE", _:
                return "(?!)"
            case "GROUPREF", group:
                return rf"\g<{group + self.group_offset}>"
            case "GROUPREF_EXISTS", (group, true_branch, false_branch):
                branches = f"{translate(true_branch)}|{translate(false_branch or ())}"
                return f"(?({group + self.group_offset}){branches})"
        raise UnsupportedOpcodeError(opcode)

    def get_unicode_class(self, code_point: int) -> str | None:
        """Return the class, such as \\p{Han}, for which `code_point` is the placeholder."""
        index = code_point - FIRST_PLACEHOLDER
        return self.unicode_classes[index] if 0 <= index < len(self.unicode_classes) else None

    def _translate_category(self, category: str) -> str:
        classes = _ASCII_CLASSES if self.flags & re.ASCII else _UNICODE_CLASSES
        negation = "^" if "NOT" in category else ""
        return f"[{negation}{classes[category.rpartition('_')[2]]}]"

    def _translate_anchor(self, anchor: str) -> str:
        word = self._translate_category("WORD")
        line_flag = "m" if self.flags & re.MULTILINE else ""
        return {
            "AT_BEGINNING": f"(?{line_flag}:^)",
            "AT_END": f"(?{line_flag}:$)",
            "AT_BEGINNING_STRING": r"\A",
            "AT_END_STRING": r"\Z",
            # As one negative lookahead, `regex` can still skip to the pattern's first character.
            "AT_BOUNDARY": f"(?!(?-i:(?<={word})(?={word})|(?<!{word})(?!{word})))",
            "AT_NON_BOUNDARY": f"(?!(?-i:(?<!{word})(?={word})|(?<={word})(?!{word})))",
        }[anchor]


def _escape_literal(character: str) -> str:
    return "\\" + character if character in string.punctuation else character
