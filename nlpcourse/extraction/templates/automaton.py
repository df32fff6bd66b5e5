"""The minimal deterministic finite automaton (DFA) for the strings that a pattern fully matches."""

from typing import NamedTuple

import pandas as pd

from nlpcourse.core.i18n import N_, gettext, ngettext
from nlpcourse.extraction.templates.character_sets import format_character_set, partition_alphabet
from nlpcourse.extraction.templates.nfa import (
    MAX_STATE_COUNT,
    START_STATE,
    STRING_BOUNDARY,
    TOO_MANY_STATES_MESSAGE,
    Nfa,
)
from nlpcourse.extraction.templates.patterns import PatternLike, parse_pattern
from nlpcourse.working import Step, Working

MAX_CHARACTER_SET_COUNT = 60  # distinct characters and classes in one pattern


class _Subset(NamedTuple):
    """A state of the DFA before minimisation."""

    nfa_states: frozenset[int]
    previous_context: int  # the class of the last character read, as far as anchors distinguish it
    is_accepting: bool


def _determinise_nfa(nfa: Nfa, symbols: list[int]) -> tuple[list[list[int]], list[bool]]:
    """Run the subset construction over `symbols`, which are disjoint character sets.

    Return `(transitions, is_accepting)`, where `transitions[state][symbol_index]` is a state.
    State 0 is the dead state, and state 1 is the start state.
    """
    context_classes = partition_alphabet(nfa.get_context_sets())
    contexts = [
        next(members for members in context_classes if members & symbol) for symbol in symbols
    ]

    def is_accepting(states: frozenset[int], previous_context: int) -> bool:
        return nfa.accepting_state in nfa.follow_epsilons(states, previous_context, STRING_BOUNDARY)

    def read_symbol(subset: _Subset, symbol: int, context: int) -> _Subset:
        closure_arguments = subset.nfa_states, subset.previous_context, context
        # $ also matches before a final line break. Such a path may accept, but cannot continue.
        continuing_states, final_states = (
            nfa.read_character(nfa.follow_epsilons(*closure_arguments, is_last_character), symbol)
            for is_last_character in (False, True)
        )
        previous_context = context if continuing_states and nfa.anchors else STRING_BOUNDARY
        return _Subset(continuing_states, previous_context, is_accepting(final_states, context))

    start_states = frozenset({START_STATE})
    subsets = [
        _Subset(frozenset(), STRING_BOUNDARY, False),
        _Subset(start_states, STRING_BOUNDARY, is_accepting(start_states, STRING_BOUNDARY)),
    ]
    transitions = []
    for subset in subsets:  # the list is also the work queue, and grows during the loop
        targets = [read_symbol(subset, *pair) for pair in zip(symbols, contexts, strict=True)]
        subsets += [target for target in dict.fromkeys(targets) if target not in subsets]
        if len(subsets) > MAX_STATE_COUNT:
            raise nfa.pattern.create_error(TOO_MANY_STATES_MESSAGE, limit=MAX_STATE_COUNT)
        transitions.append([subsets.index(target) for target in targets])
    return transitions, [subset.is_accepting for subset in subsets]


def _partition_states(transitions: list[list[int]], is_accepting: list[bool]) -> list[int]:
    """Return each state's block, by Moore's algorithm. Equivalent states share a block."""
    blocks = list(map(int, is_accepting))
    while True:
        blocks_by_signature: dict[tuple[int, ...], int] = {}
        refined_blocks = [
            blocks_by_signature.setdefault(
                (block, *(blocks[target] for target in targets)), len(blocks_by_signature)
            )
            for block, targets in zip(blocks, transitions, strict=True)
        ]
        if len(blocks_by_signature) == len(set(blocks)):
            return refined_blocks
        blocks = refined_blocks


class Automaton:
    """The minimal deterministic automaton for the strings that `pattern` matches in full.

    States are numbered from 0, the start state. A character with no transition rejects the string.

    Attributes:
        pattern: The pattern as a string.
        states: The range of the state numbers.
        accepting: The set of accepting states.
    """

    def __init__(self, pattern: PatternLike) -> None:
        nfa = Nfa(parse_pattern(pattern))
        character_sets = {characters for characters, _ in nfa.character_transitions.values()}
        if len(character_sets) > MAX_CHARACTER_SET_COUNT:
            message = N_(
                "{argument} has {set_count} distinct characters and classes, and an automaton "
                "allows {limit}. Use a shorter pattern, or a range such as [a-z]."
            )
            raise nfa.pattern.create_error(
                message, set_count=len(character_sets), limit=MAX_CHARACTER_SET_COUNT
            )
        symbols = partition_alphabet(character_sets | nfa.get_context_sets())
        transitions, is_accepting = _determinise_nfa(nfa, symbols)
        blocks = _partition_states(transitions, is_accepting)
        # Each block becomes a state. The dead block is dropped, unless it holds the start state.
        dead_block, start_block = blocks[:2]
        live_blocks = [block for block in blocks if block != dead_block]
        state_blocks = list(dict.fromkeys([start_block, *live_blocks]))

        self.pattern, self.states = nfa.pattern.source, range(len(state_blocks))
        self.accepting: set[int] = set()
        self._transitions: list[dict[int, int]] = []  # for each state, {target: character set}
        for state, block in enumerate(state_blocks):
            representative = blocks.index(block)
            if is_accepting[representative]:
                self.accepting.add(state)
            outgoing: dict[int, int] = {}
            for symbol, successor in zip(symbols, transitions[representative], strict=True):
                if blocks[successor] != dead_block:
                    target = state_blocks.index(blocks[successor])
                    outgoing[target] = outgoing.get(target, 0) | symbol
            self._transitions.append(outgoing)

    def __repr__(self) -> str:
        if not self.accepting:  # then the start state is the only one
            return gettext(
                "Automaton for {pattern}: 1 state; accepting: none", pattern=self.pattern
            )
        return ngettext(
            "Automaton for {pattern}: {count} state; accepting: {accepting}",
            "Automaton for {pattern}: {count} states; accepting: {accepting}",
            len(self.states),
            pattern=self.pattern,
            accepting=", ".join(map(str, sorted(self.accepting))),
        )

    @property
    def arrows(self) -> pd.DataFrame:
        """A row for each transition, with the columns `from`, `reads` and `to`."""
        rows = [
            (state, format_character_set(characters), target)
            for state, outgoing in enumerate(self._transitions)
            for target, characters in outgoing.items()
        ]
        return pd.DataFrame(rows, columns=["from", "reads", "to"])

    def run(self, text: str) -> list[int]:
        """Return the start state, then the state after each character of `text`.

        The list ends early at a character that has no transition.
        """
        path = [0]
        for character in text:
            bit, outgoing = 1 << ord(character), self._transitions[path[-1]]
            targets = [target for target, characters in outgoing.items() if characters & bit]
            if not targets:
                break
            path += targets
        return path

    def accepts(self, text: str) -> bool:
        """Return whether the whole of `text` leads to an accepting state."""
        path = self.run(text)
        return len(path) == len(text) + 1 and path[-1] in self.accepting

    def explain(self, *texts: str) -> Working:
        """Return whether each of `texts` is accepted and, if it is not, where it fails.

        Each step's key is "accepted" or "rejected".
        """
        steps = [
            Step(f"“{text}”", "", "", True, key="accepted")
            if self.accepts(text)
            else Step(f"“{text}”", "", "", False, self._describe_rejection(text), key="rejected")
            for text in texts
        ]
        title = gettext(
            "The pattern {pattern} (1 is accepted, 0 is rejected)", pattern=self.pattern
        )
        return Working(title, steps)

    def _describe_rejection(self, text: str) -> str:
        offset = len(self.run(text)) - 1
        if offset == len(text):
            return gettext("it ends before the pattern does")
        if offset == 0:
            return gettext("“{character}” cannot come first", character=text[0])
        return gettext(
            "“{character}” cannot follow “{prefix}”", character=text[offset], prefix=text[:offset]
        )
