"""A nondeterministic finite automaton (NFA) for a parsed pattern, by Thompson's construction."""

import re
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from nlpcourse.core.i18n import N_
from nlpcourse.extraction.templates.character_sets import (
    NEWLINE,
    get_node_characters,
    get_word_characters,
)
from nlpcourse.extraction.templates.pattern_translation import Translator
from nlpcourse.extraction.templates.patterns import ParsedPattern

MAX_STATE_COUNT = 300  # of the DFA, and of the NFA's states that read a character
MAX_NFA_STATE_COUNT = 20 * MAX_STATE_COUNT  # including those with only epsilon transitions
START_STATE = 0
STRING_BOUNDARY = 0  # the empty character set, which represents the start or end of the string

TOO_MANY_STATES_MESSAGE = N_(
    "{argument} needs an automaton of over {limit} states. Use a shorter pattern."
)
_MESSAGES_BY_UNSUPPORTED_OPCODE = {
    **dict.fromkeys(
        ["ASSERT", "ASSERT_NOT", "FAILURE"],
        N_(
            "{argument} has a lookahead or lookbehind, which Automaton does not support. Remove it."
        ),
    ),
    "GROUPREF": N_(
        r"{argument} has a back-reference such as \1, which Automaton does not support. Remove it."
    ),
    "GROUPREF_EXISTS": N_(
        "{argument} has a conditional group, which Automaton does not support. Use | instead."
    ),
    "ATOMIC_GROUP": N_(
        "{argument} has an atomic group, which Automaton does not support. Use a plain group."
    ),
    "POSSESSIVE_REPEAT": N_(
        "{argument} has a possessive repeat such as a*+, which Automaton does not support. "
        "Use a plain repeat."
    ),
}


class Anchor(NamedTuple):
    """A condition, such as ^ or \\b, on the characters on each side of a position.

    Args:
        name: The parser's name for the anchor, such as "AT_BEGINNING".
        is_multiline: Whether `re.MULTILINE` applies.
        word_characters: The set that \\w matches, for \\b and \\B; otherwise 0.
    """

    name: str
    is_multiline: bool
    word_characters: int

    def evaluate_condition(self, previous: int, following: int) -> bool | Literal["if last"]:
        """Return whether the anchor holds between the character sets `previous` and `following`.

        "if last" means that it holds only if `following` ends the string.
        """
        match self.name:
            case "AT_BEGINNING_STRING":
                return previous == STRING_BOUNDARY
            case "AT_END_STRING":
                return following == STRING_BOUNDARY
            case "AT_BEGINNING":
                return previous == STRING_BOUNDARY or (self.is_multiline and previous == NEWLINE)
            case "AT_END" if following == NEWLINE:
                return self.is_multiline or "if last"
            case "AT_END":
                return following == STRING_BOUNDARY
        is_after_word = bool(previous & self.word_characters)
        is_before_word = bool(following & self.word_characters)
        return (is_after_word != is_before_word) == (self.name == "AT_BOUNDARY")


class Nfa:
    """The NFA for `pattern`. Each state reads one character, or has epsilon transitions."""

    def __init__(self, pattern: ParsedPattern) -> None:
        self.pattern = pattern
        self.character_transitions: dict[int, tuple[int, int]] = {}  # state: (characters, target)
        self.epsilon_transitions: list[list[int]] = [[]]
        self.anchors: dict[int, Anchor] = {}  # the condition for entering a state
        self.accepting_state = self._add_sequence(pattern.tree, START_STATE, pattern.translator)

    def get_context_sets(self) -> set[int]:
        """Return the character sets that the anchors distinguish."""
        word_sets = {anchor.word_characters for anchor in self.anchors.values()}
        return {NEWLINE, *word_sets} if self.anchors else set()

    def follow_epsilons(
        self, states: Iterable[int], previous: int, following: int, is_last_character: bool = True
    ) -> set[int]:
        """Return the epsilon closure of `states` at one position of a string.

        Args:
            states: The states to start from.
            previous: The character set before the position.
            following: The character set after the position.
            is_last_character: Whether to pass an anchor that holds only before the last character.
        """
        closure, stack = set(), list(states)
        while stack:
            state = stack.pop()
            anchor = self.anchors.get(state)
            result = anchor is None or anchor.evaluate_condition(previous, following)
            if state not in closure and (result is True or (result and is_last_character)):
                closure.add(state)
                stack += self.epsilon_transitions[state]
        return closure

    def read_character(self, states: Iterable[int], characters: int) -> frozenset[int]:
        """Return the states that `states` lead to on any one of `characters`."""
        transitions = filter(None, map(self.character_transitions.get, states))
        return frozenset(target for label, target in transitions if label & characters)

    def _add_state(self, *sources: int) -> int:
        """Add a state with an epsilon transition from each of `sources`."""
        state = len(self.epsilon_transitions)
        if len(self.character_transitions) > MAX_STATE_COUNT or state > MAX_NFA_STATE_COUNT:
            raise self.pattern.create_error(TOO_MANY_STATES_MESSAGE, limit=MAX_STATE_COUNT)
        self.epsilon_transitions.append([])
        for source in sources:
            self.epsilon_transitions[source].append(state)
        return state

    def _add_sequence(self, nodes: Iterable[Any], state: int, scope: Translator) -> int:
        """Add `nodes` after `state`, and return the state in which they end."""
        for node in nodes:
            state = self._add_node(node, state, scope)
        return state

    def _add_node(self, node: Any, state: int, scope: Translator) -> int:
        opcode, argument = str(node[0]), node[1]
        if opcode in _MESSAGES_BY_UNSUPPORTED_OPCODE:
            raise self.pattern.create_error(_MESSAGES_BY_UNSUPPORTED_OPCODE[opcode])
        if opcode == "BRANCH":
            end_states = [self._add_sequence(branch, state, scope) for branch in argument[1]]
            return self._add_state(*end_states)
        if opcode == "SUBPATTERN":
            _, added_flags, removed_flags, body = argument
            return self._add_sequence(body, state, scope.enter_group(added_flags, removed_flags))
        if opcode in ("MAX_REPEAT", "MIN_REPEAT"):
            return self._add_repeat(state, scope, *argument)
        state = self._add_state(state)
        if opcode == "AT":
            name, is_multiline = str(argument), bool(scope.flags & re.MULTILINE)
            word_characters = get_word_characters(scope.flags) if "BOUNDARY" in name else 0
            self.anchors[state] = Anchor(name, is_multiline, word_characters)
            return state
        target = self._add_state()
        self.character_transitions[state] = get_node_characters(node, scope), target
        return target

    def _add_repeat(
        self, state: int, scope: Translator, minimum: int, maximum: int, body: Any
    ) -> int:
        if not body.getwidth()[1]:  # repeating an empty match changes nothing
            minimum, maximum = min(minimum, 1), min(maximum, 1)
        for _ in range(minimum):
            state = self._add_sequence(body, state, scope)
        if str(maximum) == "MAXREPEAT":
            loop_state = self._add_state(state)
            self.epsilon_transitions[self._add_sequence(body, loop_state, scope)].append(loop_state)
            return self._add_state(loop_state)
        end_states = [state]
        for _ in range(maximum - minimum):
            end_states.append(self._add_sequence(body, end_states[-1], scope))
        return self._add_state(*end_states)
