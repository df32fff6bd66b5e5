"""Invalid input raises an error that names the parameter, and leaves a fitted object unchanged."""

import math
import re

import numpy as np
import pandas as pd
import pytest

from nlpcourse.classify import (
    Features,
    LanguageIdentifier,
    LogisticRegression,
    NaiveBayes,
    cross_validate,
    message_metadata,
    metrics,
    mutual_information,
)

TEXTS, LABELS = ["win cash", "win now", "see you", "see me"], ["spam", "spam", "ham", "ham"]

# By parameter: a call, a valid value, and invalid values other than a string, NaN, -1 and a list.
NUMERIC_PARAMETERS = {
    "alpha": (NaiveBayes, 0.5, [math.inf]),
    "penalty": (LogisticRegression, 0.5, [0]),
    "words": (Features, 2, [2.5, 11, (1, 2)]),
    "characters": (lambda value: Features(characters=value), 2, [2.5, 11]),
    "keep": (lambda value: Features(keep=value), 2, [0, 0.5]),
    "min_messages": (lambda value: Features(min_messages=value), 2, [0.5]),
    "folds": (lambda value: cross_validate(NaiveBayes(), TEXTS, LABELS, value), 2, [1, 2.5]),
}


def fit_metadata(metadata):
    NaiveBayes(features=Features(words=0, metadata=metadata)).fit(["a", "b"], [0, 1])


VALUE_ERRORS = [
    (lambda: NaiveBayes().fit([], []), "messages is empty"),
    (lambda: LogisticRegression().fit(TEXTS, ["spam"] * 4), r"labels.*\['spam'\]"),
    (lambda: LogisticRegression().fit(TEXTS, [1, "1", 0, 0]), r"labels.*\[0, 1, '1'\]"),
    (lambda: LanguageIdentifier().fit(TEXTS, LABELS), "20.*'ham'.*11"),
    (lambda: NaiveBayes().probabilities, r"fit\(messages, labels\)"),
    (lambda: NaiveBayes().fit(TEXTS, LABELS).explain("win", "junk"), "label='junk'"),
    (lambda: Features(words=0), "words=0, characters=0"),
    (lambda: Features(keep=5).fit_transform(["a"]), "keep=5.*labels=None"),
    (lambda: Features().transform(["a"]), "fit_transform"),
    (lambda: fit_metadata(lambda message: {"who": "me"}), "'who'.*'me'"),
    (lambda: fit_metadata(lambda message: {"x": -1}), r"\[x\].*-1"),
    (lambda: mutual_information(np.eye(3), LABELS), r"len\(messages\)=3.*len\(labels\)=4"),
    (lambda: metrics([1, 0], ["1", "0"]), r"\[1, 0, '1', '0'\]"),
    (lambda: metrics([1, 0], [0.9, 0.1]), r"\[1, 0, 0.9, 0.1\]"),
    (lambda: metrics(pd.Series(LABELS), pd.Series(LABELS).sort_values()), "sort_index"),
    (lambda: metrics(["a"], ["a", "b"]), r"len\(truth\)=1.*len\(predicted\)=2"),
    (lambda: metrics(["a"], ["b"], "spam"), "positive='spam'"),
    (lambda: cross_validate(NaiveBayes(), ["a", "b"], [0, 1]), "folds=5"),
    (lambda: cross_validate(NaiveBayes(), TEXTS, LABELS, 3), "folds=3.*2.*'ham'"),
]
TYPE_ERRORS = [
    (lambda: NaiveBayes().fit(TEXTS, np.array([LABELS]).T), "(?s)labels.*ndarray"),
    (lambda: NaiveBayes().fit(TEXTS[1:3], set(LABELS)), "labels.* set"),
    (lambda: NaiveBayes().fit(set(TEXTS), LABELS), "messages.* set"),
    (lambda: NaiveBayes(Features(2)), r"alpha.*NaiveBayes\(features="),
    (lambda: LogisticRegression(Features(2)), r"penalty.*LogisticRegression\(features="),
    (lambda: NaiveBayes(features=Features), r"features=<class.*Features\(words=2\)"),
    (lambda: LogisticRegression(features=2), r"features=2.*Features\(words=2\)"),
    (lambda: Features(metadata=True), "metadata=True"),
    (lambda: fit_metadata(lambda message: [1]), r"\[1\].*messages\[0\]"),
    (lambda: cross_validate(NaiveBayes, TEXTS, LABELS, 2), r"NaiveBayes\(\)"),
    (lambda: message_metadata("Win cash"), "message='Win cash'"),
]


@pytest.mark.parametrize("name", NUMERIC_PARAMETERS)
def test_an_invalid_number_is_rejected_with_its_name_and_value(name):
    call, valid_value, invalid_values = NUMERIC_PARAMETERS[name]
    call(valid_value)
    call(np.array([valid_value])[0])
    for value in [str(valid_value), math.nan, -1, [valid_value], *invalid_values]:
        with pytest.raises(ValueError, match=rf"^{name} .*, not {re.escape(repr(value))}\.$"):
            call(value)


@pytest.mark.parametrize(("call", "pattern"), VALUE_ERRORS)
def test_an_invalid_value_raises_value_error(call, pattern):
    with pytest.raises(ValueError, match=pattern):
        call()


@pytest.mark.parametrize(("call", "pattern"), TYPE_ERRORS)
def test_an_invalid_type_raises_type_error(call, pattern):
    with pytest.raises(TypeError, match=pattern):
        call()


def test_a_failed_fit_transform_keeps_the_fitted_features():
    features = Features(keep=2)
    features.fit_transform(TEXTS, LABELS)
    with pytest.raises(ValueError, match="labels=None"):
        features.fit_transform(["a"])
    assert features.of("win").to_dict() == {"win": 1}
