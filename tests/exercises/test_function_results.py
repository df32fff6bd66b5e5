"""Grading a function whose results have unusual types, or that fails."""

import itertools
import math
import sys
from collections import Counter, deque

import numpy as np
import pandas as pd
import pytest

from nlpcourse.exercises import EXERCISES, check
from nlpcourse.exercises.checker import InCode
from nlpcourse.grading import Outcome

CODE_NUMBERS = [number for number, exercise in EXERCISES.items() if isinstance(exercise, InCode)]
CONVERTERS_BY_TYPE = {
    dict: [
        *(Counter, pd.Series),
        lambda mapping: {key: np.float64(value) for key, value in mapping.items()},
    ],
    list | np.ndarray: [
        *(tuple, np.array, pd.Series, deque, iter),
        lambda items: (item for item in items),
        lambda items: map(items.__getitem__, range(len(items))),
        lambda items: dict(enumerate(items)).values(),
    ],
    int | float: [np.array, lambda value: np.array(value)[()]],
    str: [np.str_],
}


@pytest.mark.parametrize("number", CODE_NUMBERS)
def test_correct_function_may_return_an_equivalent_type(number):
    exercise = EXERCISES[number]
    example = exercise.function(*exercise.cases[-1])
    (result_type,) = [types for types in CONVERTERS_BY_TYPE if isinstance(example, types)]
    for convert in CONVERTERS_BY_TYPE[result_type]:

        def compute_answer(*arguments, convert=convert):
            expected = exercise.function(*arguments)
            return None if expected is None else convert(expected)

        result = check(number, compute_answer)
        assert (result.outcome, result.message) == (Outcome.CORRECT, exercise.explanation)


def build_recursive_list(*_):
    result = []
    result.append(result)
    return result


@pytest.mark.parametrize("number", CODE_NUMBERS)
def test_any_result_is_formatted_briefly(number):
    values = [object(), 10**5000, "x" * 9000, {1, 2}, np.eye(2), pd.DataFrame([1]), pd.NA, 1j]
    functions = [lambda *_, value=value: value for value in values]
    functions += [build_recursive_list, lambda *_: itertools.count(), lambda *_: sys.exit()]
    for function in functions:
        result = check(number, function)
        assert result.outcome == Outcome.INCORRECT
        assert len(result.message) < 1000


def call_missing_function(probabilities):
    logs = [math.ln(p) for p in probabilities]
    return math.exp(-sum(logs) / len(logs))


def replace_in_place(tokens):
    tokens[:] = [token if token in tokens[:i] else "<UNK>" for i, token in enumerate(tokens)]


@pytest.mark.parametrize(
    ("number", "function", "outcome", "expected"),
    [
        ("3.1.4", call_missing_function, Outcome.INCORRECT, "`logs = [math.ln(p)"),
        ("3.1.4", lambda probabilities: "2.0", Outcome.INCORRECT, "a number, not a `str`"),
        ("5.1.4", lambda a, b: {*a} - {*b}, Outcome.INCORRECT, "a list, not a `set`"),
        ("1.1.3", lambda text: text == "ab" or None, Outcome.INCORRECT, "`return`"),
        ("3.3.3", replace_in_place, Outcome.NOT_ATTEMPTED, "`tokens`"),
        ("3.3.3", lambda tokens: replace_in_place(tokens) or tokens, Outcome.CORRECT, "`tokens`"),
    ],
)
def test_feedback_names_the_fault(number, function, outcome, expected):
    result = check(number, function)
    assert (result.outcome, expected in result.message) == (outcome, True)
