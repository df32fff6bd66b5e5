"""The random surfer's visits, against PageRank."""

from collections import Counter

import pytest

from nlpcourse.retrieval import pagerank, random_walk
from tests.support.example_graph import WIKIPEDIA_LINKS


def test_visit_frequencies_converge_to_pagerank():
    click_count = 200_000
    visit_counts = Counter(random_walk(WIKIPEDIA_LINKS, click_count, seed=0))
    frequencies = {page: count / click_count for page, count in visit_counts.items()}
    assert frequencies == pytest.approx(pagerank(WIKIPEDIA_LINKS).to_dict(), abs=0.005)
