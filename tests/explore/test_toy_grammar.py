"""The toy grammar and its parser."""

import re
from itertools import product

import nltk
import pytest

from nlpcourse.explore.toy_grammar import MAX_WORD_COUNT, Grammar


def create_nltk_parser(grammar):
    def format_symbol(symbol):
        return symbol if symbol in grammar.rules else repr(symbol)

    rules = [
        f"{nonterminal} -> {' '.join(map(format_symbol, production))}"
        for nonterminal, productions in grammar.rules.items()
        for production in productions
    ]
    return nltk.ChartParser(nltk.CFG.fromstring(rules))


def test_tree_count_matches_nltk():
    grammar = Grammar()
    reference_parser = create_nltk_parser(grammar)
    tree_counts = set()
    for suffix in product(["must", "help", "people", "with", "together"], repeat=4):
        tokens = ["we", *suffix]
        trees = grammar.parse(tokens, max_tree_count=99)
        assert len(set(trees)) == len(list(reference_parser.parse(tokens))), tokens
        assert all(tree.leaves() == tokens for tree in trees)
        tree_counts.add(len(trees))
    assert tree_counts >= {0, 1, 2}


def test_tree_count_and_sentence_length_are_bounded():
    ambiguous_grammar = Grammar({"S": "a | S S | S S S"})
    assert len(ambiguous_grammar.parse(["a"] * MAX_WORD_COUNT)) == 2
    assert ambiguous_grammar.parse([]) == []
    with pytest.raises(ValueError, match=r"tokens has 17 .* 16"):
        ambiguous_grammar.parse(["a"] * (MAX_WORD_COUNT + 1))


def test_terminals_may_be_chinese_words():
    grammar = Grammar({"句": "名 喜欢 名", "名": "我 | 小猫"})
    assert grammar.accepts("我喜欢小猫。")
    assert not grammar.accepts("我喜小猫")


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({"S": "A", "A": "S | a"}, "['S', 'A', 'S']"),
        ({"S": "a |"}, "rules['S']='a |'"),
        ({"S": ["a"]}, "rules={'S': ['a']}"),
    ],
    ids=["cycle", "empty-production", "not-a-string"],
)
def test_invalid_rules_are_named_in_the_error(rules, expected):
    with pytest.raises(ValueError, match=re.escape(expected)):
        Grammar(rules)
