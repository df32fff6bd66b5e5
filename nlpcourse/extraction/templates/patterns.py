"""Validate a student's regular expressions, and run them with a timeout."""

import re
import time
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NamedTuple

import regex

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.extraction.templates.full_width import describe_full_width
from nlpcourse.extraction.templates.pattern_translation import (
    FIRST_PLACEHOLDER,
    VERSION_FLAGS,
    Translator,
    UnsupportedOpcodeError,
)

_parser = import_module("re._parser")  # the parser behind `re.compile`; it has no type stubs

MAX_PATTERN_LENGTH = 5000  # characters
MAX_NODE_COUNT = 20_000  # after repeats are expanded, as `regex` expands a{3} to aaa
MAX_QUOTED_LENGTH = 40  # characters of a pattern in an error message
BASE_TIMEOUT_SECONDS = 0.5
TIMEOUT_SECONDS_PER_CHARACTER = 2e-6

# Group 1 is a class such as \p{Han}, which `re` lacks. Other escapes match only to be skipped.
_ESCAPE = re.compile(r"(\\[pP](?:\{[^}]*\}|\w))|\\.", re.DOTALL)
_POSIX_CLASS = re.compile(
    r"(?<!\\)\[:\^?(?:alnum|alpha|ascii|blank|cntrl|x?digit|graph|lower|print|punct|space|upper"
    r"|word):\]"
)
_INVALID_PATTERN = N_("{argument} is not valid: {reason}.")

PatternLike = str | re.Pattern[str]


class PatternError(ValueError):
    """A pattern is invalid, too large or too slow. The message says which."""


class ParsedPattern(NamedTuple):
    """The result of `parse_pattern`.

    Args:
        tree: A sequence of (opcode, argument) nodes.
        translator: The translator for the pattern's top-level flags.
        parameter_name: The parameter that held the pattern, for error messages.
        source: The pattern as a string.
    """

    tree: Any
    translator: Translator
    parameter_name: str
    source: str

    def translate(self) -> str:
        """Return the pattern as one group in the syntax of `regex`."""
        with _convert_errors({self.parameter_name: self.source}):
            return self.translator.translate_scope(self.tree)

    def create_error(self, message: str, **values: Any) -> PatternError:
        """Return an error with `message` and its `values`. {argument} quotes the pattern."""
        return _create_error(message, {self.parameter_name: self.source}, **values)


def get_source(pattern: PatternLike | regex.Pattern[str], parameter_name: str = "pattern") -> str:
    """Return `pattern` as a string. The flags of a compiled pattern become inline flags.

    Any other type raises a `TypeError` that names `parameter_name`.
    """
    if isinstance(pattern, re.Pattern | regex.Pattern) and isinstance(pattern.pattern, str):
        module = re if isinstance(pattern, re.Pattern) else regex
        flags = "".join(flag for flag in "aimsx" if pattern.flags & getattr(module, flag.upper()))
        return f"(?{flags}){pattern.pattern}" if flags else pattern.pattern
    if not isinstance(pattern, str):
        raise TypeError(
            gettext(
                '{name} must be a string, such as r"\\d+", not {value!r:.40}.',
                name=parameter_name,
                value=pattern,
            )
        )
    return pattern


def parse_pattern(
    pattern: PatternLike, parameter_name: str = "pattern", flags: int = 0, group_offset: int = 0
) -> ParsedPattern:
    """Parse `pattern` as `re` does, also allowing classes such as \\p{Han}.

    Args:
        pattern: A string or a compiled pattern.
        parameter_name: The caller's name for `pattern`, for error messages.
        flags: Flags of `re` that apply to the whole pattern.
        group_offset: The number of capturing groups that will precede the pattern.
    """
    source = get_source(pattern, parameter_name)
    arguments = {parameter_name: source}
    _check_source(source, arguments)
    unicode_classes = list(dict.fromkeys(filter(None, _ESCAPE.findall(source))))
    with _convert_errors(arguments), warnings.catch_warnings(action="ignore"):
        if unicode_classes:
            # Substitutes of equal length keep the offsets in a syntax error correct.
            padded_classes = {name: r"\w".ljust(len(name), "_") for name in unicode_classes}
            _parser.parse(_substitute_escapes(source, padded_classes), flags)
        placeholders = {
            name: chr(FIRST_PLACEHOLDER + index) for index, name in enumerate(unicode_classes)
        }
        tree = _parser.parse(_substitute_escapes(source, placeholders), flags)
        if _count_nodes(tree) > MAX_NODE_COUNT:
            raise OverflowError
    for unicode_class in unicode_classes:
        compile_translated(unicode_class, arguments)
    translator = Translator(tree.state.flags, unicode_classes, group_offset)
    return ParsedPattern(tree, translator, parameter_name, source)


def compile_translated(source: str, arguments: Mapping[str, str]) -> regex.Pattern[str]:
    """Compile `source`, which is already in the syntax of `regex`.

    An error quotes `arguments`, the original patterns by parameter name.
    """
    with _convert_errors(arguments):
        return regex.compile(VERSION_FLAGS + source)


def find_all_matches(
    pattern: regex.Pattern[str], texts: Sequence[str]
) -> list[list[regex.Match[str]]]:
    """Return the matches of `pattern` in each of `texts`. One CPU timeout covers all the texts."""
    timeout = BASE_TIMEOUT_SECONDS + TIMEOUT_SECONDS_PER_CHARACTER * sum(map(len, texts))
    deadline = time.process_time() + timeout
    try:
        return [
            list(pattern.finditer(text, timeout=max(deadline - time.process_time(), 0)))
            for text in texts
        ]
    except (TimeoutError, MemoryError):
        raise PatternError(
            gettext(
                "The pattern took too long to match (timeout={timeout:.1f} s). Look for a repeat "
                "inside a repeat, as in (a|aa)+, or for .* or .+ on a long line, where .{{1,80}} "
                "would do.",
                timeout=timeout,
            )
        ) from None


def find_full_matches(
    pattern: PatternLike, strings: Sequence[str], parameter_name: str = "pattern"
) -> set[str]:
    """Return those of `strings` that `pattern` matches in full, subject to the timeout.

    An error refers to `pattern` as `parameter_name`.
    """
    parsed_pattern = parse_pattern(pattern, parameter_name)
    anchored_pattern = compile_translated(
        rf"\A{parsed_pattern.translate()}\Z", {parameter_name: parsed_pattern.source}
    )
    matches_by_string = find_all_matches(anchored_pattern, strings)
    return {match[0] for matches in matches_by_string for match in matches}


def _check_source(source: str, arguments: Mapping[str, str]) -> None:
    if len(source) > MAX_PATTERN_LENGTH:
        message = N_("{argument} has {length:,} characters, over the limit of {limit:,}.")
        raise _create_error(message, arguments, length=len(source), limit=MAX_PATTERN_LENGTH)
    if "\b" in source:
        message = N_('{argument} contains a backspace. Put r before its quotes: r"\\b".')
        raise _create_error(message, arguments)
    if posix_class := _POSIX_CLASS.search(source):
        message = N_(
            "{argument} contains the POSIX class {posix_class}, which Python's re does not "
            "support. Write \\d, \\s, \\w or a range such as [a-z]."
        )
        raise _create_error(message, arguments, posix_class=posix_class[0])


def _substitute_escapes(source: str, substitutes: dict[str, str]) -> str:
    return _ESCAPE.sub(lambda match: substitutes.get(match[0], match[0]), source)


def _count_nodes(node: Any) -> int:
    """Return the size of the parse tree `node` after its repeats are expanded."""
    if isinstance(node, tuple) and str(node[0]).endswith("_REPEAT"):
        minimum, _, body = node[1]
        return int(minimum + 1) * _count_nodes(body)
    if isinstance(node, tuple | list | _parser.SubPattern):
        return max(sum(_count_nodes(child) for child in node if not isinstance(child, int)), 1)
    return 0


@contextmanager
def _convert_errors(arguments: Mapping[str, str]) -> Iterator[None]:
    """Convert an error of `re` or `regex` to a `PatternError` that quotes `arguments`."""
    try:
        yield
    except regex.error as error:  # its position refers to the translated source
        reason = str(error).partition(" at position")[0]
        raise _create_error(_INVALID_PATTERN, arguments, reason=reason) from None
    except (re.error, ValueError) as error:
        description = _create_error(_INVALID_PATTERN, arguments, reason=error)
        hint = describe_full_width("".join(arguments.values()))
        raise PatternError(f"{description} {hint}".strip()) from None
    except UnsupportedOpcodeError as error:
        message = N_("{argument} parses to the unsupported opcode {opcode}. Simplify the pattern.")
        raise _create_error(message, arguments, opcode=error) from None
    except RecursionError:
        message = N_("{argument} exceeds the recursion limit. Nest fewer parentheses.")
        raise _create_error(message, arguments) from None
    except OverflowError:
        message = N_(
            "{argument} is too large: its repeats expand to over {limit:,} elements. "
            "Use smaller numbers in {{ }}."
        )
        raise _create_error(message, arguments, limit=MAX_NODE_COUNT) from None


def _create_error(message: str, arguments: Mapping[str, str], **values: Any) -> PatternError:
    argument = ", ".join(f"{name}={_quote_pattern(source)}" for name, source in arguments.items())
    return PatternError(gettext(message, argument=argument, **values))


def _quote_pattern(source: str) -> str:
    """Return the start of `source` as a literal: a raw one, since `repr` doubles backslashes."""
    if len(source) > MAX_QUOTED_LENGTH:
        source = source[:MAX_QUOTED_LENGTH] + "…"
    return f'r"{source}"' if source.isprintable() and '"' not in source else repr(source)
