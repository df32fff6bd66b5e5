"""`explore.threshold`: its confusion matrix, hidden texts and invalid data."""

import pytest

from nlpcourse import datasets, explore
from nlpcourse.classify import BayesClassifier, confusion_matrix
from nlpcourse.explore.classification.two_classes import THRESHOLDS
from tests.support.view_numbers import extract_numbers


def test_confusion_matrix_matches_library_at_every_threshold():
    train, held_out = datasets.hold_out(datasets.load("messages"))
    posteriors = BayesClassifier().fit(train, train.label).predict_proba(held_out).spam
    explorer = explore.threshold()
    for threshold in THRESHOLDS:
        expected = confusion_matrix(held_out.label == "spam", posteriors > threshold).to_numpy()
        _, matrix_view, error_list = explorer.set(threshold=threshold).views
        assert str(expected.tolist()) in matrix_view.alt
        assert extract_numbers(error_list)[0] == expected[0, 1] + expected[1, 0]


def test_posterior_equal_to_threshold_is_negative():
    explorer = explore.threshold({"spam": ["a"], "ham": ["a", "a", "a", "a"]})
    assert "[[1, 0], [0, 0]]" in explorer.set(threshold=0.25).views[1].alt
    assert "[[0, 1], [0, 0]]" in explorer.set(threshold=0.1).views[1].alt


def test_hidden_text_is_absent_until_requested():
    explorer = explore.threshold(show_text=False)
    assert not any("Hi mum" in view.alt + view.marks for view in explorer.views)
    assert "Hi mum" in explorer.set(text=True).views[-1].marks


@pytest.mark.parametrize(
    ("data", "text_count"),
    [
        ({"spam": ["win cash win"], "ham": ["see you", "see cash"]}, 3),
        ({"ham": ["a"] * 4, "spam": ["b"]}, 5),
    ],
)
def test_too_few_texts_are_rejected(data, text_count):
    with pytest.raises(ValueError, match=rf"len\(data\)={text_count}"):
        explore.threshold(data)
