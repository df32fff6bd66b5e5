"""`explore.merge` and the trace that it draws."""

from itertools import combinations, product

from nlpcourse import datasets, explore
from nlpcourse.explore.retrieval.postings_merge import trace_merge
from nlpcourse.retrieval import Index
from tests.support.view_numbers import extract_numbers


def test_merge_matches_set_operations_with_equal_comparison_counts():
    hit_lists = [list(subset) for size in range(5) for subset in combinations(range(4), size)]
    for a, b in product(hit_lists, repeat=2):
        expected_results = {"AND": {*a} & {*b}, "OR": {*a} | {*b}, "AND NOT": {*a} - {*b}}
        last_compared = min(max(a, default=-1), max(b, default=-1))
        expected_comparison_count = sum(document <= last_compared for document in {*a, *b})
        for operator, expected_result in expected_results.items():
            result, states = trace_merge(a, b, operator)
            assert result == sorted(expected_result)
            assert states[-1].result_length == len(result)
            assert states[-1].comparison_count == expected_comparison_count


def test_slider_range_follows_the_step_count():
    explorer = explore.merge().set(first="the", second="and")
    last_step = explorer.controls["step"].max
    assert last_step > 50
    assert "Next" in explorer.set(step=last_step - 1).views[1].plain
    expected_count = len(Index(datasets.load("web").documents).boolean('the "and"'))
    assert extract_numbers(explorer.set(step=last_step).views[1]) == [expected_count]


def test_sorted_integer_ids_are_the_document_numbers():
    explorer = explore.merge({10: "猫爱鱼", 20: "爱猫", 30: "爱鱼"}, "爱鱼", "猫").set(step=1)
    assert "20 < 30" in explorer.views[1].plain
