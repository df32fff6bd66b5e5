"""The interface that all classifiers share."""

import math
import pickle

import numpy as np
import pandas as pd
import pytest

from nlpcourse.classify import metrics

TEXTS, LABELS = ["win cash win", "see you", "see cash"], ["spam", "ham", "ham"]
TABLE = pd.DataFrame({"text": TEXTS * 3, "label": [1, 0, 0] * 3}, index=list("abcdefghi"))


def test_messages_may_be_a_table_a_series_or_an_iterator(classifier_class):
    classifier = classifier_class().fit(TABLE, TABLE.label)
    assert classifier.predict(iter(["win cash win", "see you"])) == [1, 0]
    assert classifier.predict([]) == []
    assert list(classifier.predict_proba(TABLE.text).index) == list("abcdefghi")


def test_predict_before_fit_raises(classifier_class):
    with pytest.raises(ValueError, match=r"fit\(messages, labels\)"):
        classifier_class().predict(TEXTS)


@pytest.mark.parametrize(
    ("texts", "labels", "error_type", "pattern"),
    [
        (TEXTS, LABELS[:2], ValueError, r"len\(messages\)=3.*len\(labels\)=2"),
        (TEXTS, ["ham"] * 3, ValueError, r"labels.*\['ham'\]"),
        (TEXTS, ["ham", None, "spam"], ValueError, r"labels\[1\]"),
        (["a", math.nan, "b"], LABELS, TypeError, r"messages\[1\].*nan"),
        (TABLE.rename(columns={"text": "body"}), TABLE.label, ValueError, "'body'.*\"text\""),
        (TEXTS, dict(enumerate(LABELS)), TypeError, "labels.*dict"),
        (TABLE, TABLE.label.sort_values(), ValueError, r"messages and labels.*sort_index\(\)"),
    ],
)
def test_fit_rejects_invalid_input(classifier_class, texts, labels, error_type, pattern):
    with pytest.raises(error_type, match=pattern):
        classifier_class().fit(texts, labels)


@pytest.mark.parametrize("message", ["win cash", TABLE.iloc[0]], ids=["text", "row"])
def test_predict_rejects_a_single_message(classifier_class, message):
    classifier = classifier_class().fit(TABLE, TABLE.label)
    with pytest.raises(TypeError, match=r"\[message\]"):
        classifier.predict(message)


@pytest.mark.parametrize("missing", [math.nan, np.float32("nan"), pd.NA, pd.NaT, math.inf, "", " "])
def test_a_missing_label_is_rejected(classifier_class, missing):
    labels = ["x", "y", missing] if isinstance(missing, str) else [0, 1, missing]
    with pytest.raises(ValueError, match=r"labels\[2\]"):
        classifier_class().fit(["a", "b", "c"], labels)
    with pytest.raises(ValueError, match="truth and predicted"):
        metrics(labels, labels)


def test_predictions_survive_a_failed_fit_and_pickling(classifier_class):
    classifier = classifier_class().fit(TABLE, TABLE.label)
    expected = classifier.predict_proba(TEXTS)
    with pytest.raises(ValueError, match=r"labels.*\['x'\]"):
        classifier.fit(["a win c d", "c"], ["x", "x"])
    assert pickle.loads(pickle.dumps(classifier)).predict_proba(TEXTS).equals(expected)
