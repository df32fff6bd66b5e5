"""Pretokenization: the word boundaries that character classes allow, before any model applies."""

from collections.abc import Iterator

import regex

_NUMBER_REGEX = r"""
    \d+ (?: [.．:/]\d+                                    # 12.5, 3:30, 1/2
          | ,\d{3}(?!\d) | (?<=[０-９])，[０-９]{3}(?!\d)  # 1,299
        )*
"""
# \p{LC} is a letter that has case: Latin, Greek or Cyrillic, but not Chinese, kana or Thai.
_CASED_RUN_REGEX = r"""
    \p{LC} [\p{LC}\p{M}]*
    (?: [-_.'’] (?=[\p{LC}\d])                            # GPT-4, Node.js, don't
      | \+\+ | (?<=\b[CcFf]|\p{Han}[CcFf])\#              # C++, C#
    )?
"""
_UNCASED_LETTER_REGEX = r"[[\p{L}〇]--\p{LC}]"
_SYMBOL_RUN_REGEX = r"[^\p{L}\d〇]+"
# Keyed by `split_letters`. The group `atomic` matches a chunk that is never split.
_CHUNK_PATTERNS = {
    True: regex.compile(
        rf"(?P<atomic> {_NUMBER_REGEX} [%％‰]? )"
        rf"| (?: [\p{{L}}〇] \p{{M}}* )+ | {_SYMBOL_RUN_REGEX}",
        regex.VERBOSE,
    ),
    False: regex.compile(
        rf"(?P<atomic> (?: {_NUMBER_REGEX} | {_CASED_RUN_REGEX} )+ [%％‰]? )"
        rf"| (?: {_UNCASED_LETTER_REGEX} \p{{M}}* )+ | {_SYMBOL_RUN_REGEX}",
        regex.VERBOSE | regex.V1,
    ),
}
_BASE_CHARACTER_PATTERN = regex.compile(r"\P{M}")
HAN_PATTERN = regex.compile(r"\p{Script=Han}")
CASED_LETTER_PATTERN = regex.compile(r"\p{LC}")
_CASED_LETTER_OR_DIGIT_PATTERN = regex.compile(r"[\p{LC}\d]")


def iter_chunk_boundaries(text: str, split_letters: bool) -> Iterator[list[int]]:
    """Yield, for each run of one character class in `text`, the possible word boundaries in it.

    A number has only its start and end offsets. So has a run of cased letters and digits, unless
    `split_letters` is true. A combining mark stays with the preceding character.
    """
    for match in _CHUNK_PATTERNS[split_letters].finditer(text):
        start, end = match.span()
        if match.lastgroup == "atomic":
            yield [start, end]
        else:
            base_characters = _BASE_CHARACTER_PATTERN.finditer(text, start + 1, end)
            yield [start, *(character.start() for character in base_characters), end]


def has_han_and_alphanumeric(word: str) -> bool:
    """Return whether `word` has both a Chinese character and a cased letter or a digit."""
    return bool(HAN_PATTERN.search(word) and _CASED_LETTER_OR_DIGIT_PATTERN.search(word))
