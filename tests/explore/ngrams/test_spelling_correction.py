"""The noisy-channel explorer."""

import pytest

from nlpcourse import explore
from nlpcourse.lm import Speller

TRAINING_TEXT = "the cat sat\n" * 3 + "a cot broke"


def test_weight_selects_between_the_nearest_and_the_most_frequent_word():
    explorer = explore.corrections(TRAINING_TEXT, "coot")
    assert explorer.set(weight=0).views[0].plain.endswith("cot")
    assert explorer.set(weight=1).views[0].plain.endswith("cat")


def test_context_changes_the_top_candidate():
    explorer = explore.corrections(TRAINING_TEXT, "cxt", before="the")
    assert explorer.views[0].plain.endswith("the cat")
    assert explorer.set(before="it was a", after="broke").views[0].plain.endswith("a cot broke")


def test_unigram_speller_has_no_context_controls():
    speller = Speller().fit([["cat"]])
    assert list(explore.corrections(speller, "cta").controls) == ["typed", "weight"]
    with pytest.raises(ValueError, match=r"order=1.*order=2"):
        explore.corrections(speller, "cta", after="sat")
