"""The edit-distance explorer."""

from nlpcourse import explore
from nlpcourse.ui import BadInputError


def test_case_and_surrounding_spaces_are_ignored():
    assert "distance 2 (delete s, insert s)" in explore.edit_table("Stop ", "tops").views[1].alt


def test_word_above_the_maximum_length_is_rejected():
    assert isinstance(explore.edit_table().set(typed="a" * 15).error, BadInputError)
