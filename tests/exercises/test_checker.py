"""How each type of exercise grades an answer."""

import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from nlpcourse.exercises import EXERCISES, check
from nlpcourse.grading import Outcome


@pytest.mark.parametrize(
    "answer",
    [
        1 / 3,
        0.33,
        0.333,
        "1/3",
        " 1 / 3 ",
        "33.3%",
        "１／３",
        "⅓",
        Fraction(1, 3),
        np.float32(1 / 3),
    ],
)
def test_number_formats_are_accepted(answer):
    assert check("3.2.2", answer).outcome == Outcome.CORRECT


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (0.3, Outcome.IMPRECISE),
        (0.334, Outcome.INCORRECT),
        (0.9, Outcome.INCORRECT),
        (33.3, Outcome.UNPARSABLE),
        (math.nan, Outcome.UNPARSABLE),
        ("1/0", Outcome.UNPARSABLE),
        ("1 - 2/3", Outcome.UNPARSABLE),
        ([1 / 3], Outcome.UNPARSABLE),
    ],
)
def test_incorrect_or_invalid_number_gives_a_result_and_does_not_raise(answer, expected):
    assert check("3.2.2", answer).outcome == expected


def test_float_may_have_lost_a_trailing_zero():
    """The answer is 1.5958, and the known mistake 1.558 also rounds to 1.6."""
    outcomes = [check("5.4.1", answer).outcome for answer in (1.60, "1.60", "1.6")]
    assert outcomes == [Outcome.CORRECT, Outcome.CORRECT, Outcome.IMPRECISE]


def test_count_must_be_exact():
    assert [count for count in range(250, 270) if check("4.2.2", count)] == [258]
    assert not check("2.1.2", 810_030)


def test_decimal_nearer_to_a_mistake_does_not_pass():
    """The answer is 0.51875, and the known mistakes 0.515 and 0.525 are about 1% away."""
    assert [value for value in range(510, 530) if check("3.2.1", f"0.{value}")] == [
        *range(517, 522)
    ]


def test_letter_formats_are_accepted():
    assert {check("3.2.5", answer).outcome for answer in ("C", "(c)", "Ｃ.")} == {Outcome.CORRECT}
    assert check("3.2.5", "z").outcome == Outcome.UNPARSABLE


def test_incorrect_function_gets_its_smallest_failing_case():
    message = check("0.1.2", lambda text: {text: 1}).message
    assert message.split("`")[1::2] == ["count_words('cat cat')", "{'cat cat': 1}", "{'cat': 2}"]


def test_failing_call_uses_the_name_that_the_student_defined():
    def tally(text):
        return {}

    assert "`tally('cat')`" in check("0.1.2", tally).message


@pytest.mark.parametrize(
    ("number", "function", "message"),
    [
        (
            "3.1.4",
            lambda probabilities: (
                math.inf
                if 0 in probabilities
                else math.prod(probabilities) ** (-1 / len(probabilities))
            ),
            "400 items",
        ),
        (
            "5.2.3",
            lambda *arguments: round(EXERCISES["5.2.3"].function(*arguments), 4),
            "Do not round",
        ),
        ("0.1.2", lambda text: {word: text.count(word) for word in text.split()}, "'a cat'"),
    ],
)
def test_feedback_on_code_is_specific_and_short(number, function, message):
    assert message in check(number, function).message
    assert len(check(number, function).message) < 300


def test_exception_is_escaped():
    def raise_error(text):
        raise KeyError("<script>")

    assert "KeyError(&#x27;&lt;script&gt;" in check("0.1.2", raise_error)._repr_html_()


def test_backticks_in_a_result_stay_text():
    markup = check("0.1.2", lambda text: "a`b``c")._repr_html_()
    assert "<code>&#x27;a`b``c&#x27;</code>" in markup


def test_correct_function_passes_even_if_it_mutates_its_arguments():
    def smooth_counts(counts, vocabulary, k):
        while vocabulary:
            counts.setdefault(vocabulary.pop(), 0)
        padded = pd.Series(counts) + k
        return padded / padded.sum()

    assert [check("3.1.3", smooth_counts).outcome for _ in range(2)] == [Outcome.CORRECT] * 2
