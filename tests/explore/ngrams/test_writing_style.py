"""The explorer that classifies a passage by era, genre or author."""

import pytest

from nlpcourse import explore
from nlpcourse.ui import BadInputError

TEXTS_BY_LABEL = {
    "pets": ["the cat sat on the mat\nthe dog ran to a cot"],
    "food": ["we eat rice and noodles with fresh fish"],
}


@pytest.mark.parametrize("text", ["", "我们喜欢猫", "我们 喜欢猫"])
def test_passage_with_no_known_letter_is_rejected(text):
    error = explore.style(TEXTS_BY_LABEL, text).error
    assert isinstance(error, BadInputError)
    assert "knows none" in str(error)
    assert text in str(error)


def test_unscored_characters_do_not_lower_the_bits_per_character():
    explorer = explore.style(TEXTS_BY_LABEL, "the cat")
    expected = explorer.views[1].marks
    assert explorer.set(text="the cat猫猫猫").views[1].marks == expected
