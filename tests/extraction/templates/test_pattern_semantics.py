"""Template and Automaton interpret a pattern as `re` does."""

import random
import re
import warnings

import pytest

from nlpcourse.extraction import Automaton, PatternError, Template
from nlpcourse.extraction.templates.patterns import find_full_matches

ATOMS = [
    *"ab1AK .^$#-²ß猫\n",
    *(r"\d", r"\w", r"\W", r"\s", r"\S", r"\b", r"\B", r"\A", r"\Z", r"\n", "a{e}", "a{1, 2}"),
    *("[a-z]", "[^a]", r"[^\W\d]", r"[\Wa]", "[a&&b]", "[+--]", "[[a]", "[a||b]", "(?#note)"),
]
GROUP_OPENERS = ["(", "(?:", "(?i:", "(?-i:", "(?s:", "(?a:", "(?x:", "(?m:"]
QUANTIFIERS = ["*", "+", "?", "*?", "{2}", "{,2}", "{0}"]
ALPHABETS = ["ab\n", "ab1A \n²\u0301猫ßs\x1c-Kk&|[", "a1 "]


def generate_pattern(rng, depth=3):
    if not depth or rng.random() < 0.2:
        return rng.choice(ATOMS)
    left, right = (generate_pattern(rng, depth - 1) for _ in range(2))
    group = rng.choice(GROUP_OPENERS) + left + ")"
    return rng.choice(
        [left + right, f"{left}|{right}", group + right, group + rng.choice(QUANTIFIERS)]
    )


def assert_agrees_with_re(pattern, strings):
    expected = {string for string in strings if re.fullmatch(pattern, string)}
    assert set(filter(Automaton(pattern).accepts, strings)) == expected, pattern
    assert find_full_matches(pattern, strings) == expected, pattern
    compiled_pattern, template = re.compile(pattern), Template(target=pattern)
    multiline_pattern = re.compile(compiled_pattern.pattern, compiled_pattern.flags | re.MULTILINE)
    for string in strings:
        trimmed_matches = (match[0].strip() for match in multiline_pattern.finditer(string))
        assert template.findall(string) == list(filter(None, trimmed_matches)), (pattern, string)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow
def test_generated_patterns_agree_with_re(seed):
    rng, valid_count = random.Random(seed), 0
    for _ in range(40):
        pattern = rng.choice(["", "", "(?i)", "(?x)", "(?a)"]) + generate_pattern(rng)
        strings = [
            "".join(rng.choices(rng.choice(ALPHABETS), k=rng.randint(1, 4))) for _ in range(60)
        ]
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            try:
                re.compile(pattern)
            except re.error:
                for constructor in (Automaton, lambda target: Template(target=target)):
                    with pytest.raises(PatternError):
                        constructor(pattern)
            else:
                assert_agrees_with_re(pattern, strings)
                valid_count += 1
    assert valid_count > 20


@pytest.mark.parametrize(
    "pattern",
    [
        r"(?x) \d+  # digits",
        "^cat$|^dog$",
        "(?i)CAT",
        r"\bcat\b",
        "cat$\n",
        "a{e}",
        r"\w+",
        re.compile(r"c a t  # spaced", re.VERBOSE | re.IGNORECASE),
        re.compile(r"\d+", re.ASCII),
        re.compile("cat.", re.DOTALL),
    ],
)
def test_known_patterns_agree_with_re(pattern):
    strings = ["42", "４２", "cat", "Cat", "dog", "catdog", "cat\n", "a{e}", "a", "m²", "e\u0301"]
    assert_agrees_with_re(pattern, strings)


@pytest.mark.parametrize("pattern", ["[[:digit:]]+", "[^[:alpha:]_]"])
def test_template_and_automaton_reject_posix_class(pattern):
    for constructor in (Automaton, lambda target: Template(target=target)):
        with pytest.raises(PatternError, match=r"POSIX .*\[:(digit|alpha):\]"):
            constructor(pattern)


def test_template_and_automaton_accept_unicode_class():
    assert Template(target=r"[\p{Han}\d]+").findall("a 猫2 b") == ["猫2"]
    assert [Automaton(r"\p{Han}+").accepts(text) for text in ("猫狗", "cat")] == [True, False]


def test_each_part_has_its_own_flags_and_group_numbers():
    template = Template("(?i)(price): ", r"(\d)\1 [a-z]", re.compile(" ! # end", re.VERBOSE))
    assert template.findall("PRICE: 77 a! price: 78 a! price: 99 B!") == ["77 a"]


def test_escaped_no_break_space_and_crlf_match():
    assert Template(r"Time:\xa0", r"\d", r"\r\n").extract("Time:\xa04\r\n") == "4"
    assert Template(target=r"[\xa0-\xff]+").findall("abc é") == ["é"]
