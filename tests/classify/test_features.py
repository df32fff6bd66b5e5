"""Feature extraction and feature selection."""

import numpy as np
import pytest
from sklearn.feature_selection import mutual_info_classif

from nlpcourse.classify import (
    Features,
    LogisticRegression,
    NaiveBayes,
    message_metadata,
    mutual_information,
)


def test_ngrams_do_not_cross_text_boundaries():
    table = Features(words=2).table(["a b a b", "", "b c"])
    assert table.to_dict("list") == {
        "a": [2, 0, 0],
        "b": [2, 0, 1],
        "c": [0, 0, 1],
        "a b": [2, 0, 0],
        "b a": [1, 0, 0],
        "b c": [0, 0, 1],
    }


def test_an_unknown_token_is_dropped_and_no_ngram_spans_it():
    features = Features(2, 2, binary=True)
    features.fit_transform(["a b"])
    expected_names = ["a", "b", "'a'", "'␣'", "'b'", "'a␣'", "'␣b'"]
    assert features.of("a a zzz b").to_dict() == dict.fromkeys(expected_names, 1)


def test_metadata_features_are_added_to_the_words():
    features = Features(metadata=message_metadata)
    message = {"text": "WIN £50 at go.example", "sender": "unknown", "hour": 23, "label": "spam"}
    features.fit_transform([message])
    names = [name[1:-1] for name in features.of(message).index if name.startswith("[")]
    assert names == ["capitals", "money sign", "link", "2-digit number", "sender=unknown", "night"]
    assert list(features.of({"text": "win", "sender": "new", "hour": np.nan}).index) == ["win"]


def test_mutual_information_matches_scikit_learn(messages):
    X = Features(binary=True).fit_transform(messages)[:, :60]
    y, _ = messages.label.factorize()
    expected = mutual_info_classif(X.toarray(), y, discrete_features=True) / np.log(2)
    assert mutual_information(X, y) == pytest.approx(expected)


def test_mutual_information_accepts_nested_lists():
    bits = mutual_information([[1], [1], [0], [0]], ["spam", "spam", "ham", "ham"])
    assert bits.tolist() == pytest.approx([1])


def test_keep_selects_the_most_informative_feature():
    features = Features(keep=1)
    features.fit_transform(["a b", "a b c", "a c", "a"], ["x", "x", "y", "y"])
    assert list(features.names) == ["b"]


def test_min_messages_counts_messages_not_occurrences():
    assert list(Features(min_messages=2).table(["a a b", "b c"]).columns) == ["b"]


def test_classifiers_that_share_features_are_independent():
    features = Features()
    classifier = NaiveBayes(features=features).fit(["a", "b"], ["x", "y"])
    LogisticRegression(features=features).fit(["b c", "d"], ["x", "y"])
    classifier.features.table(["b", "z"])
    assert classifier.predict(["a", "b"]) == ["x", "y"]
