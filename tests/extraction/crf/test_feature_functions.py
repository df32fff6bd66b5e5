"""Students' feature functions f(y_prev, y, x, i)."""

import re

import pytest

from nlpcourse import explore
from nlpcourse.extraction import CRF

SENTENCES = [["by", "Mei", "today"], ["Tom", "came", "by"], ["so", "said", "Anna"]]
LABELS = [["O", "S", "O"], ["S", "O", "O"], ["O", "O", "S"]]


def is_capitalised(y_prev, y, x, i):
    return y == "S" and x[i].istitle()


def fit_weights(function):
    return CRF([function]).fit(SENTENCES, LABELS).weights.tolist()


def test_regex_match_counts_as_its_truth_value():
    def match_capital(y_prev, y, x, i):
        return y == "S" and re.match("[A-Z]", x[i])

    assert fit_weights(match_capital) == fit_weights(is_capitalised)
    assert explore.crf_weights({match_capital: 1}).error is None


@pytest.mark.parametrize(
    ("expression", "cause", "message"),
    [
        (lambda x, i: x[i + 1] == "said", IndexError, r"i = 2 .*x\[i \+ 1 : i \+ 2\]"),
        (lambda x, i: {"by": 1}[x[i]], KeyError, r"i = 1 .*'Mei'.*\.get\(key\)"),
        (lambda x, i: x.istitle(), AttributeError, r"i = 0 .*'by'.*x\[i\]"),
        (lambda x, i: x[i], ValueError, "i = 0 .*'by'.*True.*False"),
        (lambda x, i: 1 / (i - 1), ZeroDivisionError, r"i = 1 .*ZeroDivisionError.*'Mei'\. \w"),
    ],
)
def test_error_names_function_and_index_and_gives_advice(expression, cause, message):
    def evaluate_expression(y_prev, y, x, i):
        return expression(x, i)

    with pytest.raises(ValueError, match=f"evaluate_expression.*{message}") as error:
        fit_weights(evaluate_expression)
    assert isinstance(error.value.__cause__, cause)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (lambda x, i: x[i - 1] == "by", [0, 0, 0]),
        (lambda x, i: x[i - 2] == "by", [0, 0, 0]),
        (lambda x, i: x[i - 1] == "<s>", [1, 0, 0]),
        (lambda x, i: "Tom" in x[i - 2 : i], [0, 1, 1]),
        (lambda x, i: x[-1] == "by", [1, 1, 1]),
    ],
)
def test_index_before_start_does_not_wrap_around(expression, expected):
    crf = CRF.from_weights(["S", "O"], {lambda _, y, x, i: y == "S" and expression(x, i): 1})
    scores = crf.labellings(["Tom", "came", "by"]).score
    assert scores[["S O O", "O S O", "O O S"]].tolist() == expected


@pytest.mark.parametrize("scale", [1e3, 1e9, 1e30, -1e12])
def test_training_converges_with_large_feature_values(scale):
    def scale_length(y_prev, y, x, i):
        return scale * len(x[i]) * (y == "S")

    crf = CRF([is_capitalised, scale_length]).fit(SENTENCES, LABELS)
    assert crf.predict(SENTENCES) == LABELS
    assert crf.weights["is_capitalised", ""] > 1
