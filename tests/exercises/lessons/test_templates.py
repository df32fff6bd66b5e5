"""The exercises of lesson 6.1 whose answers are patterns or extracted text."""

import re

import pytest

from nlpcourse.exercises import check
from nlpcourse.grading.results import Outcome


@pytest.mark.parametrize(
    "answer",
    [
        r"^(0\d|1\d|2[0123]):[0-5][0-9]$",
        r"(?!2[4-9])[0-2]\d:[0-5]\d",
        re.compile(r"(2[0-3]|[01]\d):[0-5]\d"),
    ],
)
def test_equivalent_pattern_passes(answer):
    assert check("6.1.4", answer).passed


@pytest.mark.parametrize(
    ("answer", "expected_text"),
    [
        (r"([01]?\d|2[0-3]):[0-5]\d", 'accepts `"9:05"`'),
        (r"([01]\d|2[0-3]).[0-5]\d", 'accepts `"12.30"`'),
        ("(", "not valid"),
        (1230, "in quotes"),
        pytest.param(r"(.?|.?|.?){40}[xy]", "too long", marks=pytest.mark.slow),
    ],
)
def test_incorrect_pattern_is_reported_without_raising(answer, expected_text):
    result = check("6.1.4", answer)
    assert not result.passed
    assert expected_text in result.message


@pytest.mark.parametrize("answer", ["25C", "high 25", "25 °C"])
def test_correct_target_with_its_prefix_or_postfix_is_diagnosed(answer):
    result = check("6.1.2", answer)
    assert result.outcome == Outcome.INCORRECT
    assert "right match" in result.message
    assert "only the target" in result.message


def test_incorrect_target_with_its_postfix_keeps_its_own_diagnosis():
    assert check("6.1.2", "41C").message.startswith(check("6.1.2", 41).message)
