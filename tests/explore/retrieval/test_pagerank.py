"""The PageRank explorers report how many pages they omit."""

import pytest

from nlpcourse import explore
from tests.support.view_numbers import extract_numbers

CHAIN_LINKS = [(f"p{number}", f"p{number + 1}") for number in range(19)]


@pytest.mark.parametrize(
    ("build_explorer", "expected_displayed_count"),
    [(explore.top_pages, 10), (explore.pagerank, 12), (explore.surfer, 12)],
)
def test_title_gives_displayed_and_total_page_counts(build_explorer, expected_displayed_count):
    first_view = build_explorer(CHAIN_LINKS).views[0]
    assert extract_numbers(first_view)[:2] == [expected_displayed_count, 20]
