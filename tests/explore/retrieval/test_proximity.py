"""`explore.near` agrees with the NEAR operator."""

import pytest

from nlpcourse import datasets, explore
from nlpcourse.explore.retrieval.proximity import DISTANCES
from nlpcourse.retrieval import Index
from tests.support.view_numbers import extract_numbers

INDEX = Index(datasets.load("web").documents)


@pytest.mark.parametrize(
    ("first", "second"),
    [("library", "cat"), ("cat", "cat"), ("学生会", "学生"), ("last ferry", "the")],
)
def test_accepted_count_matches_near_operator(first, second):
    explorer = explore.near(first=first, second=second)
    displayed_ids = set(INDEX.boolean(f'"{first}" "{second}"')[:12])
    for distance in DISTANCES:
        expected_ids = displayed_ids & set(INDEX.boolean(f'"{first}" NEAR/{distance} "{second}"'))
        (picture,) = explorer.set(distance=distance).views
        assert extract_numbers(picture)[:2] == [distance, len(expected_ids)]
