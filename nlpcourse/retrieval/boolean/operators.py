"""The spellings of the Boolean operators, in English and Chinese."""

import re

from nlpcourse.retrieval.patterns import HAN_RANGE

# Chinese and Japanese have no spaces, so an operator may touch their characters.
_WORD_CHARACTER = rf'[^\s()"\u3040-\u30ff{HAN_RANGE}]'


def build_standalone_pattern(pattern: str) -> str:
    """Match `pattern` only outside a longer word, so "near-field" and "android" stay words."""
    return rf"(?<!{_WORD_CHARACTER})(?:{pattern})(?!{_WORD_CHARACTER})"


NEAR_PATTERN = r"NEAR(?:\/\d+)?"
OPERATOR_PATTERN = build_standalone_pattern(f"AND|OR|NOT|{NEAR_PATTERN}")

CHINESE_PATTERN_BY_OPERATOR = {"AND": "并且|並且|与|與|且|和", "OR": "或者|或", "NOT": "非"}
# 和 is left out: it is so common in prose that only the Boolean parser reads it as AND.
OPERATOR_BY_CHINESE_CHARACTER = {"与": "AND", "與": "AND", "且": "AND", "或": "OR", "非": "NOT"}
CHINESE_OPERATOR_CHARACTER = f"[{''.join(OPERATOR_BY_CHINESE_CHARACTER)}]"
_POSSIBLE_CHINESE_OPERATOR = re.compile("|".join(CHINESE_PATTERN_BY_OPERATOR.values()))


def has_chinese_operator(text: str) -> bool:
    """Return whether `text` contains a Chinese operator's spelling, even inside a word."""
    return bool(_POSSIBLE_CHINESE_OPERATOR.search(text))
