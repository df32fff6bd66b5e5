"""The word-sense disambiguation explorer."""

import pytest

from nlpcourse import explore
from tests.support.visible_text import get_visible_text


@pytest.mark.parametrize(
    ("sentence", "window_size", "expected"),
    [
        ("bank", 8, "money 60%"),
        ("river bank", 0, "money 60%"),
        ("我一边吃苹果一边看手机", 1, "fruit 68%"),
        ("我一边吃苹果一边看手机", 5, "company 83%"),
    ],
)
def test_posterior_depends_on_the_context_window(sentence, window_size, expected):
    explorer = explore.senses().set(sentence=sentence, window_size=window_size)
    assert expected in explorer.views[1].alt


def test_truncated_context_is_reported():
    assert "nearest 8 of 9" in get_visible_text(explore.senses(sentence="bank" + " loan" * 9))


def test_example_must_contain_its_word():
    with pytest.raises(ValueError, match=r"text='bats fly'.*word='bat'"):
        explore.senses({"bat": {"animal": ["bats fly"], "sport": ["bat and ball"]}})
