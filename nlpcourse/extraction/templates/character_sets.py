"""Character sets as bit masks: bit n of the integer says whether code point n is a member."""

import re
import sys
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

import numpy as np

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.extraction.templates.pattern_translation import Translator
from nlpcourse.extraction.templates.patterns import compile_translated, parse_pattern

ALL_CHARACTERS = (1 << sys.maxunicode + 1) - 1
NEWLINE = 1 << ord("\n")
DOT = ALL_CHARACTERS & ~NEWLINE
MAX_LISTED_ITEM_COUNT = 8  # characters, ranges and categories in one label
_CATEGORY_ESCAPES = (r"\w", r"\d", r"\s")
_WHITESPACE_LABELS = {" ": "␣", "\n": r"\n", "\t": r"\t"}


def get_word_characters(flags: int) -> int:
    """Return the set that \\w matches under `flags`."""
    return _get_category(r"\w", flags & re.ASCII)


def get_node_characters(node: Any, translator: Translator) -> int:
    """Return the set that `node`, which matches one character, accepts under `translator.flags`."""
    opcode, argument = node
    is_literal = str(opcode) == "LITERAL" and not translator.get_unicode_class(argument)
    if is_literal and not translator.flags & re.IGNORECASE:
        return 1 << int(argument)
    return _find_matching_characters(translator.translate_scope([node]))


def partition_alphabet(character_sets: Iterable[int]) -> list[int]:
    """Return the equivalence classes under `character_sets`, ordered by their first code points."""
    classes = [ALL_CHARACTERS]
    for characters in character_sets:
        classes = [
            subset
            for members in classes
            for subset in (members & characters, members & ~characters)
            if subset
        ]
    return sorted(classes, key=_get_lowest_bit)


def format_character_set(members: int) -> str:
    """Return the shortest label for the set `members`, such as \\d, [a-f] or "\\w but not x"."""
    if members in (ALL_CHARACTERS, DOT):
        return gettext("any")
    candidates = [("{members}", {"members": _format_members(members)})]
    # Just as "any" includes the dot, "not a" ignores the line break that the dot excludes.
    for superset in (ALL_CHARACTERS, DOT):
        if not members & ~superset:
            values = {"excluded": _format_members(superset ^ members)}
            candidates.append((N_("not {excluded}"), values))
    for escape in _CATEGORY_ESCAPES:
        superset = _get_category(escape)
        if not members & ~superset and members != superset:
            values = {"category": escape, "excluded": _format_members(superset ^ members)}
            candidates.append((N_("{category} but not {excluded}"), values))
    message, values = min(candidates, key=_measure_label)
    return gettext(message, **values)


def _measure_label(candidate: tuple[str, dict[str, str]]) -> tuple[bool, int]:
    """Return `(is_truncated, length)` before translation, so that all languages select alike."""
    message, values = candidate
    label = message.format(**values)
    return "…" in label, len(label)


def _format_members(members: int) -> str:
    """Return `members` as one character, one category, or a bracketed list of ranges."""
    items = []
    for escape in _CATEGORY_ESCAPES:
        if not _get_category(escape) & ~members:
            items.append(escape)
            members ^= _get_category(escape)
    if len(items) == 1 and not members:
        return items[0]
    if not items and members.bit_count() == 1:
        return _format_character(members.bit_length() - 1)
    while members and len(items) < MAX_LISTED_ITEM_COUNT:
        lowest_bit = _get_lowest_bit(members)
        run = members & ~(members + lowest_bit)  # the carry clears the lowest run of 1 bits
        members ^= run
        items += _format_range(lowest_bit.bit_length() - 1, run.bit_length() - 1)
    return f"[{''.join(items)}{'…' if members else ''}]"


def _format_range(first: int, last: int) -> list[str]:
    """Return the items for the code points `first` to `last`, escaped for use inside brackets."""
    labels = map(_format_character, sorted({first, last}))
    endpoints = ["\\" + label if label in "^-]\\" else label for label in labels]
    return ["-".join(endpoints)] if last > first + 1 else endpoints


def _format_character(code_point: int) -> str:
    character = chr(code_point)
    label = character if character.isprintable() else ascii(character)[1:-1]
    return _WHITESPACE_LABELS.get(character, label)


def _get_lowest_bit(members: int) -> int:
    return members & -members


@cache
def _get_category(escape: str, flags: int = 0) -> int:
    """Return the set that `escape`, which is \\w, \\d or \\s, matches under `flags`."""
    return _find_matching_characters(parse_pattern(escape, flags=flags).translate())


@lru_cache(maxsize=128)
def _find_matching_characters(source: str) -> int:
    """Return the set that `source` matches, using the same engine that runs the templates."""
    code_points = np.arange(sys.maxunicode + 1, dtype="<u4")
    alphabet = code_points.tobytes().decode("utf-32-le", "surrogatepass")
    is_member = np.zeros(len(alphabet), bool)
    for match in compile_translated(source + "++", {"pattern": source}).finditer(alphabet):
        is_member[match.start() : match.end()] = True
    return int.from_bytes(np.packbits(is_member, bitorder="little").tobytes(), "little")
