"""Seeded random input for the engine, which must not crash or execute it."""

from contextlib import suppress

import pytest

from nlpcourse.engine import SearchEngine
from nlpcourse.retrieval import QueryError
from tests.support.random_queries import generate_queries

ENGINE = SearchEngine(["The cat\nA cat costs $3 at 4 pm.", "猫和狗 café"])


@pytest.mark.parametrize("seed", range(2))
def test_random_text_returns_results_or_raises_query_error(seed):
    success_count = 0
    for text in generate_queries(seed, 100):
        with suppress(QueryError):
            query = ENGINE.understand(text)
            ids = ENGINE.search(query).index
            assert list(ENGINE.snippets(query, ids)) == list(ids)
            success_count += 1
    assert success_count > 50


def test_python_code_in_query_is_not_executed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for code in ('open("ran", "w").close()', '__import__("pathlib").Path("ran").touch() or 1/3'):
        with suppress(QueryError):
            ENGINE.search(code)
    assert not list(tmp_path.iterdir())
