"""The explorers of chapter 3 report the input that they omit or cannot draw."""

import pytest

from nlpcourse import explore
from tests.support.visible_text import get_visible_text

TRAINING_TEXT = "the cat saw the dog\nthe dog ran\nthe cat ran"


@pytest.mark.parametrize(
    ("build_explorer", "values", "expected"),
    [
        (explore.add_k, {"history": "request"}, "last 2 of 7 typed tokens"),
        (explore.add_k, {}, "22 of the V = 29 tokens"),
        (explore.interpolation, {"text": "a" * 30}, "first 26 of 30"),
        (explore.backoff, {"text": "a" * 30}, "first 26 of 30"),
        (explore.backoff, {"text": ""}, "no token to draw"),
        (explore.unknown_words, {"text": "cat " * 70}, "first 60 of 70"),
        (lambda: explore.autocomplete(TRAINING_TEXT), {"text": "cat " * 70}, "last 60 of 70"),
        (lambda: explore.autocomplete(TRAINING_TEXT), {"text": "zz"}, "No known word begins"),
        (explore.segmentation, {"text": "我" * 20}, "first 16 of 20"),
        (explore.segmentation, {"text": "我" * 14 + "2026年"}, "first 14 of 19"),
        (explore.segmentation, {"text": "Python很好", "prefix_length": 3}, "No word has ended"),
    ],
)
def test_omitted_input_is_reported(build_explorer, values, expected):
    assert expected in get_visible_text(build_explorer().set(**values))
