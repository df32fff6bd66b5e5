import random
import re
from itertools import combinations, product

import pytest

from nlpcourse.extraction import Automaton, PatternError

ATOMS = ["a", "b", "1", r"\d", r"\w", r"\D", ".", "[^a]", "[a-b1]", "(?:)"]
QUANTIFIERS = ["*", "+", "?", "*?", "{2}", "{0,2}", "{1,}", "{0}"]
TEXTS = ["".join(text) for length in range(5) for text in product("ab1猫\n", repeat=length)]


def generate_pattern(rng, depth=3):
    if not depth or rng.random() < 0.15:
        return rng.choice(ATOMS)
    left, right = generate_pattern(rng, depth - 1), generate_pattern(rng, depth - 1)
    quantifier = rng.choice(QUANTIFIERS)
    return rng.choice([left + right, left + right, f"({left}|{right})", f"({left}){quantifier}"])


@pytest.mark.parametrize("seed", range(60))
def test_accepts_agrees_with_fullmatch(seed):
    pattern = generate_pattern(random.Random(seed))
    automaton = Automaton(pattern)
    for text in TEXTS:
        assert automaton.accepts(text) == bool(re.fullmatch(pattern, text)), (pattern, text)


def test_automaton_is_minimal():
    for first, second in combinations(["(a|b)*abb", "^[ab]*ab{2}$", "(a*b*)*a(bb)"], 2):
        assert Automaton(first).arrows.equals(Automaton(second).arrows)
    assert len(Automaton("(a|b)*abb").states) == 4
    automaton = Automaton(r"\$\d+")
    assert automaton.arrows.to_numpy().tolist() == [[0, "$", 1], [1, r"\d", 2], [2, r"\d", 2]]
    assert (automaton.run("$12x4"), automaton.accepting) == ([0, 1, 2, 2], {2})


@pytest.mark.parametrize("pattern", [r"[\^a]", r"[+\-/]", r"[a-c]", r"\w", "-", r"[\da]"])
def test_transition_label_matches_same_characters(pattern):
    label = Automaton(pattern).arrows.reads[0]
    for character in map(chr, range(128)):
        assert bool(re.match(label, character)) == bool(re.match(pattern, character))


def test_steps_are_selected_by_key_in_any_language(pseudo_locale):
    working = Automaton("ab").explain("ab", "a", "b", "aa")
    assert [step.key for step in working.steps] == ["accepted", *["rejected"] * 3]
    assert len({step.why for step in working.select("rejected").steps}) == 3


@pytest.mark.parametrize(
    ("pattern", "detail"),
    [
        ("(a|b)*a(a|b){20}", " 300 "),
        ("a{0,999999999}", " 300 "),
        (r"(a)\1", "back-reference"),
        (r"a(?=b)", "lookahead"),
        ("a*+", "possessive"),
        ("[a", "position 0"),
        ("".join(map(chr, range(0x4E00, 0x4E80))), " 128 .* 60"),
    ],
)
def test_unsupported_pattern_is_rejected(pattern, detail):
    with pytest.raises(PatternError, match=f'^pattern=r"{re.escape(pattern[:20])}.*{detail}'):
        Automaton(pattern)
