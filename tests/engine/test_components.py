"""`SearchEngine.using` replaces the engine's functions in a copy."""

import numpy as np

from nlpcourse.exercises.lessons import build_a_search_engine as solutions
from tests.support.web_engine import WEB, WEB_ENGINE


def test_exercise_solutions_match_default_components():
    names = ("likeliest", "best_window", "importance", "mix")
    engine = WEB_ENGINE.using(**{name: getattr(solutions, name) for name in names})
    for query in WEB.queries.values():
        expected = WEB_ENGINE.search(query, 0.3)
        np.testing.assert_allclose(engine.search(query, 0.3), expected)
        assert engine.snippets(query, expected.index) == WEB_ENGINE.snippets(query, expected.index)
        assert engine.complete(query[:-2]) == WEB_ENGINE.complete(query[:-2])


def test_custom_mix_applies_only_to_the_copy():
    engine = WEB_ENGINE.using(mix=lambda bm25, importance, weight: list(-bm25))
    assert engine.search("cat").bm25.is_monotonic_increasing
    (score_step,) = engine.explain("cat", "library").select("score").steps
    assert "mix(bm25, importance, weight)" in score_step.formula
    assert WEB_ENGINE.search("cat").bm25.is_monotonic_decreasing


def test_component_that_mutates_its_argument_leaves_engine_unchanged():
    engine = WEB_ENGINE.using(likeliest=lambda prefix, counts, top: np.array([counts.popitem()[0]]))
    assert engine.complete("l") == engine.complete("l")
