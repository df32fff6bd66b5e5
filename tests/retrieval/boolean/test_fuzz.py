"""Seeded random input for the Boolean parser, which must not crash, misparse or execute it."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from nlpcourse.retrieval import Index, Query, QueryError, parse
from tests.support.random_queries import generate_queries

SEEDS = range(2)
LEAF_TEXTS = ["cat", "猫", "hot dog", "and", "7", "a (b", "x*", ""]


def generate_tree(rng, depth, operators=("AND", "OR", "NOT", "NEAR")):
    if not depth or rng.random() < 0.2:
        return Query(None, text=rng.choice(LEAF_TEXTS))
    operator = rng.choice(operators)
    operand_count = {"NOT": 1, "NEAR": 2}.get(operator, rng.randint(2, 3))
    nested_operators = ("OR",) if operator == "NEAR" else operators
    operands = tuple(generate_tree(rng, depth - 1, nested_operators) for _ in range(operand_count))
    return Query(operator, operands, distance=rng.randint(1, 99) if operator == "NEAR" else 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_tree_round_trips_through_repr(seed):
    rng = random.Random(seed)
    for _ in range(100):
        tree = generate_tree(rng, depth=4)
        assert parse(repr(tree)) == parse(repr(tree), any_case=False) == tree


@pytest.mark.parametrize("seed", SEEDS)
def test_random_text_parses_or_raises_query_error(seed):
    outcome_counts = Counter()
    for query in generate_queries(seed, 1500):
        try:
            tree = parse(query)
        except QueryError as error:
            assert 0 <= error.place <= len(query)
            outcome_counts["rejected"] += 1
        else:
            assert parse(repr(tree)) == tree
            outcome_counts["parsed"] += 1
    assert min(outcome_counts["parsed"], outcome_counts["rejected"]) > 200


def test_random_text_returns_results_or_raises_query_error():
    rng, outcomes = random.Random(0), set()
    fragments = [*'()"“，/-*\n\0猫é²  ', "cat", "the", "AND", " or ", "NOT ", " NEAR", "/2 "]
    index = Index(["the cat 猫", "cat é"], stop_words=True)
    for _ in range(3000):
        query = "".join(rng.choices(fragments, k=rng.randrange(7)))
        try:
            ids = index.boolean(query)
        except QueryError as error:
            assert 0 <= error.place <= len(query)
            outcomes.add("rejected")
        else:
            assert list(index.snippets(query, ids, boolean=True)) == ids
            outcomes.add(len(ids))
    assert outcomes == {"rejected", 0, 1, 2}


def test_python_code_in_query_is_not_executed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for code in ('open("ran", "w").close()', '__import__("pathlib").Path("ran").touch() or 1/3'):
        with suppress(QueryError):
            parse(code)
    assert not list(tmp_path.iterdir())
