"""`explore.cutoff`: its counts and F1 agree with hand calculation."""

import pytest

from nlpcourse import datasets, explore
from tests.support.judged_collections import LARGE_COLLECTION, SMALL_COLLECTION
from tests.support.view_numbers import extract_numbers


def get_f1(explorer):
    return extract_numbers(explorer.views[1])[-1]


def get_outcome_counts(explorer):
    """Return the counts of true positives, false negatives, false positives and true negatives."""
    return extract_numbers(explorer.views[1])[:4]


@pytest.mark.parametrize(
    ("k", "expected_counts", "expected_f1"),
    [
        (0, [0, 2, 0, 2], 0),
        (1, [0, 2, 1, 1], 0),
        (2, [1, 1, 1, 1], 1 / 2),
        (4, [2, 0, 2, 0], 2 / 3),
    ],
)
def test_ranking_includes_documents_without_query_terms(k, expected_counts, expected_f1):
    explorer = explore.cutoff(SMALL_COLLECTION).set(k=k)
    assert extract_numbers(explorer.views[0]) == [k, 2, 4]  # the cut-off, then the relevant ranks
    assert get_outcome_counts(explorer) == expected_counts
    assert get_f1(explorer) == round(expected_f1, 3)


def test_counts_include_documents_below_the_displayed_ranks():
    collection = datasets.Collection(["dog"] * 99 + ["cat"], {1: "cat"}, {1: {99: 1, 98: 1}})
    assert get_outcome_counts(explore.cutoff(collection).set(k=60)) == [1, 1, 59, 39]


@pytest.mark.parametrize(("query_id", "expected_cutoff"), [("q01", 12), ("q10", 2)])
def test_best_cutoff_matches_the_lesson(query_id, expected_cutoff):
    explorer = explore.cutoff(query=query_id)
    assert max(range(61), key=lambda k: get_f1(explorer.set(k=k))) == expected_cutoff


def test_truncated_ranking_is_reported():
    *_, notice = explore.cutoff(LARGE_COLLECTION).views
    assert extract_numbers(notice) == [60, 1001]
    assert len(explore.cutoff().views) == 3  # no notice


@pytest.mark.parametrize(
    ("arguments", "pattern"),
    [
        ({"collection": ["a cat"]}, r"collection .* list\. .*datasets\.Collection"),
        ({"query": "library cat"}, r"query='library cat' .* 'q01'"),
        (
            {"collection": datasets.Collection(["a"], {1: "a"}, {1: {7: 1}})},
            r"collection\.judgements\[1\] .* 7",
        ),
    ],
)
def test_invalid_arguments_are_rejected(arguments, pattern):
    with pytest.raises(ValueError, match=pattern):
        explore.cutoff(**arguments)
