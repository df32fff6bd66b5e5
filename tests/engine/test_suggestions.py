"""Spelling correction and completion of queries."""

import pytest

from nlpcourse.engine import SearchEngine
from tests.support.web_engine import WEB_ENGINE


def test_rare_prefix_is_replaced_by_much_more_frequent_completion():
    engine = SearchEngine(["list " * 30, "li", "cat cats " * 5])
    assert [engine.understand(query) for query in ("li", "li ", "cat")] == ["list", "li ", "cat"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("Libary cat!", "library cat!"),
        ("last fer", "last ferry"),
        ("libary ca", "library cat"),
        ("rom rent", "room rent"),  # though "from" is more frequent
        ("ferrying the cat", "ferrying the cat"),  # no page has the word, but some have its stem
        ("gym wifi ", "gym wifi "),
        ('"libary ca"', '"libary ca"'),
        ("猫 7 ; 龘", "猫 7 ; 龘"),
        ("", ""),
        ("why isn't it, didn’t it ", "why isn't it, didn’t it "),
        ('"library ca', '"library ca"'),
        ("(cat OR dog) AND NOT (", "(cat OR dog)"),
        ("(cat OR dog NEAR/", "(cat OR dog)"),
    ],
)
def test_understand_changes_only_unknown_words_and_incomplete_syntax(query, expected):
    assert WEB_ENGINE.understand(query) == expected


def test_every_misspelt_word_is_corrected_but_no_acronym():
    assert WEB_ENGINE.suggest("libary " * 15) == "library " * 15
    assert WEB_ENGINE.understand("libary GPU") == "library GPU"


def test_completion_uses_bigrams_then_backs_off():
    engine = SearchEngine(["hot dog", "door door doll", "图书馆。图书馆的猫。图书。馆", "hot the"])
    assert engine.complete("do") == ["door", "dog", "doll"]
    assert engine.complete("Hot DO", top=2) == ["Hot dog", "Hot door"]
    assert engine.complete("hot ") == ["hot dog"]
    assert engine.complete("图书") == ["图书馆"]
    for query in ("door", "hot!", "hot DO OR", "", "zebra "):
        assert engine.complete(query) == []
