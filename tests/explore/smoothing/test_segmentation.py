"""The word-lattice explorer."""

import pytest

from nlpcourse import datasets, explore, lm
from nlpcourse.ui import BadInputError
from tests.support.visible_text import get_visible_text


@pytest.mark.parametrize("text", ["我喜欢Python和数学", "2026年增长12.5%", "我爱 big cat"])
def test_best_path_matches_the_segmenter(text):
    segmenter = lm.Segmenter().fit(datasets.load("prose-zh").words)
    expected = " | ".join(segmenter.segment(text))
    assert f": {expected}," in get_visible_text(explore.segmentation(segmenter, text))


def test_first_word_above_the_maximum_length_is_rejected():
    assert isinstance(explore.segmentation(text="internationalization").error, BadInputError)
