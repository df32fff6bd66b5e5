"""The rule for numeric answers."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from nlpcourse.grading import Outcome, Range, grade_answer
from nlpcourse.grading.number_keys import build_count_key, build_number_key

CORRECT, INCORRECT = Outcome.CORRECT, Outcome.INCORRECT
IMPRECISE, UNPARSABLE = Outcome.IMPRECISE, Outcome.UNPARSABLE


def build_key(answer, *mistakes, **options):
    return build_number_key(answer, [(f"<{value}>", value) for value in mistakes], "", **options)


TWO_SEVENTHS = build_key(2 / 7, 2 / 6, 0.2945, tolerance=0)


@pytest.mark.parametrize(
    "answer",
    [
        *("2/7", " 2 / 7 ", "4/14", "２／７", "2÷7", "0.286", ".286", "0.285", "0.2857", "0,286"),
        *("28.6%", "28.6 ％", "2.86e-1", "2.86E−01", "2.86×10⁻¹", "2.86 x 10^-1", "０。２８６"),
        *(
            "P = 2/7",
            "2/7 ≈ 0.286",
            "0.286.",
            "0.2857…",
            "约0.286",
            "答案：2/7",
            "2.86x10^(-1)",
            2 / 7,
            Fraction(2, 7),
        ),
    ],
)
def test_number_formats_are_accepted(answer):
    assert grade_answer(TWO_SEVENTHS, answer).outcome == CORRECT


@pytest.mark.parametrize(
    ("key", "answer", "outcome"),
    [
        (build_key(2 / 7), "0.29", CORRECT),
        (TWO_SEVENTHS, "0.29", IMPRECISE),  # a mistake rounds to it too
        (TWO_SEVENTHS, "0.3", IMPRECISE),
        (TWO_SEVENTHS, "0.28", INCORRECT),
        (TWO_SEVENTHS, "0.288", INCORRECT),
        (TWO_SEVENTHS, "20/71", INCORRECT),
        (TWO_SEVENTHS, "28.6", UNPARSABLE),
        (build_key(2 / 7), "0.288", CORRECT),
        (build_key(3 / 11), "10/37", INCORRECT),
        (build_key(3 / 11), "0.0123/0.045", CORRECT),
        (build_key(0.85), "0.86", INCORRECT),
        (build_key(0.712), "0.70", INCORRECT),
        (build_key(6.034), "6", IMPRECISE),
        (build_key(0.3, 0.31), "0.3", CORRECT),
        (build_key(0.31, 0.3), "0.3", INCORRECT),
        (build_key(0.0004), "0", INCORRECT),
        (build_key(0.0004), "0.000", IMPRECISE),
        (build_key(0.8), "1", INCORRECT),
        (build_key(1 / 11), "0.1", IMPRECISE),
        (build_key(0.0996), "0.10", CORRECT),
        (build_key(0.968), "1.0", IMPRECISE),
        (build_key(0.968), 1.0, IMPRECISE),
        (build_key(1.394, 1.356), "1.4", IMPRECISE),
        (build_key(1.394, 1.356), 1.40, CORRECT),  # within the tolerance, with its trailing zero
        (replace(build_key(1.6004, 1.558), winner="7", names=["7"]), (7, 1.60), CORRECT),
        (build_key(0.1, tolerance=0), "0.0995", INCORRECT),
        (build_key(0.5, miscounts=[0.504]), "0.501", CORRECT),
        (build_key(0.5, miscounts=[0.504]), "0.503", IMPRECISE),
        (build_count_key(1234567, [], ""), "1,234,567", CORRECT),
        (build_count_key(1234567, [], ""), 1234568, INCORRECT),
        (build_count_key(1234567, [], ""), "1.23e6", IMPRECISE),
        (build_key(-0.146), "− 0.146", CORRECT),
        (build_key(-0.146), "0.146", INCORRECT),
    ],
)
def test_outcome_depends_on_the_digits_written(key, answer, outcome):
    assert grade_answer(key, answer).outcome == outcome


def test_key_lists_the_accepted_decimals():
    (response,) = TWO_SEVENTHS.accepted
    assert response.ranges[1:] == [
        Range(0.285, 0.286, 3),
        Range(0.2857, 0.2857, 4),
        Range(0.28571, 0.28572, 5),
    ]


def test_correct_rounding_passes_at_every_length():
    rng = random.Random(0)
    for _ in range(200):
        value = rng.uniform(-1, 1) * 10 ** rng.randint(-6, 6)
        key = build_key(value, tolerance=0)
        assert all(grade_answer(key, f"{value:.{decimals}e}") for decimals in range(1, 17)), value


@pytest.mark.parametrize("answer", ["810000.4", "810000.04", "8100001"])
def test_feedback_repeats_every_typed_digit(answer):
    assert answer in grade_answer(build_count_key(810_000, [], ""), answer).message


def test_feedback_within_tolerance_gives_the_exact_value():
    key = build_key(2 / 7)
    messages = [grade_answer(key, answer).message for answer in ("0.286", "0.288")]
    assert ["2/7" in message for message in messages] == [False, True]


def test_every_matching_mistake_is_reported():
    message = grade_answer(build_key(0.5, 0.251, 0.252, 0.4), "0.25").message
    assert [f"<{value}>" in message for value in (0.251, 0.252, 0.4)] == [True, True, False]
