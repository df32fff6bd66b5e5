"""The explorer of the smoothers' learning curves."""

from nlpcourse import datasets, explore
from nlpcourse.text import words
from tests.support.visible_text import get_visible_text


def test_single_line_without_punctuation_is_split_into_disjoint_sets():
    tokens = words(" ".join(datasets.speech("2016-Obama-1")))
    held_out_count = len(tokens) // 5
    development_count = held_out_count // 2
    visible_text = get_visible_text(explore.scoreboard(" ".join(tokens)))
    assert f"{held_out_count:,} held-out words, {development_count:,} " in visible_text
    assert f"{held_out_count - development_count:,} others" in visible_text
