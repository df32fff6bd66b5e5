"""The explorer of word frequencies over time."""

from nlpcourse import explore


def test_rate_is_normalised_by_the_size_of_each_period():
    explorer = explore.trends({2000: "苹果 a a a a a 苹果 a", 2002: "苹果"}, "苹果，梨")
    assert "苹果 peaks at 500,000 in 2002; 梨 never occurs" in explorer.views[0].alt
    assert "苹果 peaks at 2 in 2000" in explorer.set(as_rate=False).views[0].alt
