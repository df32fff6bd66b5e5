"""A toy context-free grammar of English, and a memoised top-down parser."""

from collections.abc import Mapping, Sequence
from functools import cache
from graphlib import CycleError, TopologicalSorter

from nlpcourse.core.i18n import gettext
from nlpcourse.text import words
from nlpcourse.ui.tree import Tree

ENGLISH = {
    "S": "NP VP",
    "NP": "we | you | they | N | Det N | NP PP",
    "VP": "V | V NP | must VP | VP together | VP PP",
    "PP": "with NP | for NP | in NP",
    "Det": "the | a | our | more",
    "N": "people | children | jobs | taxes | peace | money | ideas | Adj N",
    "Adj": "good | new | green",
    "V": "need | want | help | thank | work | eat | sleep",
}
MAX_WORD_COUNT = 16  # parsing time is cubic in the number of words

Symbols = tuple[str, ...]


class Grammar:
    """A context-free grammar.

    Args:
        rules: Each nonterminal's productions, separated by "|", as in
            `{"S": "NP VP", "NP": "we | the N", ...}`. The first key is the start symbol. A symbol
            that is not a key is a terminal.
    """

    def __init__(self, rules: Mapping[str, str] = ENGLISH) -> None:
        if not rules or not all(isinstance(value, str) for value in rules.values()):
            raise ValueError(
                gettext(
                    "rules={rules!r:.60} is not a non-empty dict of strings. "
                    "Pass rules such as {example}.",
                    rules=rules,
                    example='{"S": "N sleep", "N": "cats | we"}',
                )
            )
        self.rules = {
            nonterminal: [_tokenize_production(text, rules) for text in productions.split("|")]
            for nonterminal, productions in rules.items()
        }
        self.start_symbol = next(iter(rules))
        self.terminals = {
            symbol
            for productions in self.rules.values()
            for production in productions
            for symbol in production
            if symbol not in rules
        }
        # Without empty productions or cycles of unit productions, `parse` always terminates.
        for nonterminal, productions in self.rules.items():
            if () in productions:
                raise ValueError(
                    gettext(
                        "rules[{nonterminal!r}]={value!r:.60} has an empty production. "
                        "Give each production a word or a symbol; punctuation does not count.",
                        nonterminal=nonterminal,
                        value=rules[nonterminal],
                    )
                )
        _check_no_unit_cycle(self.rules)

    def __repr__(self) -> str:
        return "\n".join(
            f"{nonterminal:<3} → {' | '.join(map(' '.join, productions))}"
            for nonterminal, productions in self.rules.items()
        )

    def accepts(self, sentence: str) -> bool:
        """Return whether `sentence` is in the grammar's language.

        >>> Grammar().accepts("We need peace."), Grammar().accepts("need we")
        (True, False)
        """
        return bool(self.parse(words(sentence)))

    def parse(self, tokens: Sequence[str], max_tree_count: int = 2) -> list[Tree]:
        """Return up to `max_tree_count` parse trees of `tokens`, or none if they are rejected."""
        if len(tokens) > MAX_WORD_COUNT:
            raise ValueError(
                gettext(
                    "tokens has {word_count:,} words, but the parser takes up to {maximum}. "
                    "Pass a shorter sentence.",
                    word_count=len(tokens),
                    maximum=MAX_WORD_COUNT,
                )
            )

        @cache
        def parse_symbol(symbol: str, span: Symbols) -> list[Tree]:
            if symbol not in self.rules:
                return [Tree(symbol)] if span == (symbol,) else []
            return [
                Tree(symbol, children)
                for production in self.rules[symbol]
                for children in parse_sequence(production, span)
            ][:max_tree_count]

        @cache
        def parse_sequence(symbols: Symbols, span: Symbols) -> list[tuple[Tree, ...]]:
            """Match `symbols[0]` to each prefix of `span`, and the other symbols to the suffix."""
            if len(symbols) == 1:
                return [(tree,) for tree in parse_symbol(symbols[0], span)]
            return [
                (first_tree, *other_trees)
                for split_index in range(1, len(span))
                for first_tree in parse_symbol(symbols[0], span[:split_index])
                for other_trees in parse_sequence(symbols[1:], span[split_index:])
            ][:max_tree_count]

        return parse_symbol(self.start_symbol, tuple(tokens))


def _tokenize_production(production: str, rules: Mapping[str, str]) -> Symbols:
    """Split `production` into symbols. Terminals are tokenized like input, so 喜欢 is two."""
    symbols = []
    for symbol in production.split():
        symbols += [symbol] if symbol in rules else words(symbol)
    return tuple(symbols)


def _check_no_unit_cycle(rules: Mapping[str, list[Symbols]]) -> None:
    unit_productions = {
        nonterminal: [production[0] for production in productions if len(production) == 1]
        for nonterminal, productions in rules.items()
    }
    try:
        TopologicalSorter(unit_productions).prepare()
    except CycleError as error:
        raise ValueError(
            gettext(
                "rules has a cycle of single-symbol productions: {cycle}. Remove one of them.",
                cycle=error.args[1],
            )
        ) from None
