"""`explore.boolean`: the parse tree, the incidence matrix, and lesson 5.1's example queries."""

import numpy as np
import pytest

from nlpcourse import datasets, explore
from nlpcourse.explore.retrieval.incidence_matrix import select_columns
from nlpcourse.retrieval import Index, QueryError, parse
from nlpcourse.ui import BadInputError

DOCUMENTS = datasets.load("web").documents
INDEX = Index(DOCUMENTS)


def test_selected_columns_include_every_bit_pattern():
    rows = np.zeros((3, 5000), dtype=bool)
    rows[0, :2000] = rows[1, 1999:2010] = rows[2, 1999] = True
    column_indices = select_columns(rows, 60).tolist()
    assert column_indices == sorted(set(column_indices))
    assert len(column_indices) == 60
    assert set(map(tuple, rows.T[column_indices])) == set(map(tuple, rows.T))
    assert select_columns(rows[:, 1990:2020], 60).tolist() == list(range(30))


def test_root_of_parse_tree_is_true_exactly_for_results():
    explorer = explore.boolean()
    matching_ids = [
        document_id
        for column, document_id in enumerate(INDEX.ids, start=1)
        if explorer.set(column=column).views[0].alt.endswith("= 1")
    ]
    assert matching_ids == INDEX.boolean(explorer.values["query"])


@pytest.mark.parametrize("query", ["(cat", "cat AND"])
def test_syntax_error_has_the_parsers_message(query):
    with pytest.raises(QueryError) as expected_error:
        parse(query)
    error = explore.boolean(query=query).error
    assert isinstance(error, BadInputError)
    assert str(error) == str(expected_error.value)


@pytest.mark.parametrize(
    ("query", "expected_text"), [(" ", "cat AND NOT dog"), ("a " * 14, "at most 14")]
)
def test_empty_or_oversized_query_is_rejected(query, expected_text):
    error = explore.boolean(query=query).error
    assert isinstance(error, BadInputError)
    assert expected_text in str(error)


@pytest.mark.parametrize(
    ("query", "expected_label"),
    [
        ("the cats", "dropped: a stop word"),
        ("the cats", "cats → cat"),
        ('"to be or not to be"', "dropped: only stop words"),
        ('"lost and found"', "lost ?"),
        ("cat %", "dropped: not a word"),
    ],
)
def test_matrix_labels_stemmed_and_dropped_words(query, expected_label):
    explorer = explore.boolean(Index(DOCUMENTS, stem=True, stop_words=True), query)
    assert expected_label in explorer.views[1].backdrop


def test_example_queries_give_the_results_that_the_lesson_states():
    excluded_ids = set(INDEX.boolean("cat food")) - {"cat-food-ad"}
    assert len(excluded_ids) == 5
    assert INDEX.hit_list("food")[["campus-cats", "footnote-the-cat"]].tolist() == [1, 1]
    expected_counts = {
        "library AND cat OR python": 16,
        "library AND (cat OR python)": 11,
        "rent room": 3,
    }
    assert {query: len(INDEX.boolean(query)) for query in expected_counts} == expected_counts
    assert "cat-flap" not in INDEX.boolean("library NEAR/4 cat")
    assert "cat-flap" in INDEX.boolean("library NEAR/5 cat")
