"""`explore.means`: the arithmetic, geometric and harmonic means of precision and recall."""

import pytest

from nlpcourse import explore
from tests.support.view_numbers import extract_numbers


@pytest.mark.parametrize(
    ("P", "R", "expected_means"), [(0.25, 1, [0.625, 0.5, 0.4]), (0, 0, [0, 0, 0])]
)
def test_means_match_hand_calculation(P, R, expected_means):
    _, bars = explore.means(P, R).views
    assert extract_numbers(bars) == [P, R, *expected_means]


def test_percentages_are_rejected():
    with pytest.raises(ValueError, match=r"P=75 .* R=60"):
        explore.means(75, 60)
