"""Grading a regular expression."""

import re

import pytest
import regex

from nlpcourse.exercises import check

TIME_PATTERN = r"([01]\d | 2[0-3]) : [0-5]\d  # hours and minutes"


@pytest.mark.parametrize(
    "answer",
    [
        re.compile(TIME_PATTERN, re.X),
        re.compile(TIME_PATTERN, re.X | re.ASCII | re.I),
        regex.compile(TIME_PATTERN, regex.X),
        f"(?x){TIME_PATTERN}",
        re.compile(f"(?x){TIME_PATTERN}"),
    ],
)
def test_compiled_pattern_keeps_its_flags(answer):
    assert check("6.1.4", answer).passed


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (re.compile(TIME_PATTERN), "It rejects"),
        (re.compile(rb"\d", re.X), "in quotes"),
        (r"([01]\d|2[0-3])：[0-5]\d", "“：” with “:”"),
    ],
)
def test_incorrect_pattern_is_explained(answer, message):
    result = check("6.1.4", answer)
    assert (result.passed, message in result.message) == (False, True)
