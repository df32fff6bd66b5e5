"""The explorers of chapter 2 report the input that they omit or cannot score."""

import pytest

from nlpcourse import explore
from tests.support.visible_text import get_visible_text

TEXT = "the cat sat on the mat\nthe dog ran to a cot"
TEXTS_BY_LABEL = {"pets": [TEXT], "food": ["we eat rice and noodles with fresh fish"]}
DISTINCT_CHARACTERS = "".join(map(chr, range(0x4E00, 0x4E00 + 40)))
BRANCHING_TEXT = "\n".join(f"a{character}" for character in DISTINCT_CHARACTERS)


@pytest.mark.parametrize(
    ("build_explorer", "expected"),
    [
        (lambda: explore.odd_words(TEXT, "cat " * 15), "first 10 of 15 words"),
        (lambda: explore.odd_words(TEXT, "猫"), "training text: 猫"),
        (lambda: explore.odd_words(TEXT, ""), "No words"),
        (lambda: explore.language(TEXTS_BY_LABEL, "a" * 41), "first 40 of 41 characters"),
        (lambda: explore.language(TEXTS_BY_LABEL, "猫"), "No known characters"),
        (lambda: explore.style(TEXTS_BY_LABEL, "a" * 601), "first 600 of 601 characters"),
        (lambda: explore.style(TEXTS_BY_LABEL, "cat 猫"), "training text: 猫"),
        (lambda: explore.window(TEXT, "a" * 24), "first 23 of 24 tokens"),
        (lambda: explore.window(TEXT, "cat 7"), "space: 7"),
        (lambda: explore.next_character(TEXT, "cat 7"), "space: 7"),
        (lambda: explore.next_character(BRANCHING_TEXT, "a", n=2), "Top 12 of 40"),
        (lambda: explore.bigram_table(DISTINCT_CHARACTERS), "commonest 28 of 40 token types"),
        (lambda: explore.sampler(BRANCHING_TEXT, n=2), "top 24 of 40"),
        (lambda: explore.corrections(TEXT, "cta", before="on the"), "nearest 1 of 2 context"),
        (lambda: explore.corrections("bat cat eat fat hat mat rat", "zat"), "best 6 of 7"),
        (lambda: explore.corrections(TEXT, "CTA"), "Speller.correct keeps “CTA”"),
    ],
)
def test_omitted_or_unknown_input_is_reported(build_explorer, expected):
    assert expected in get_visible_text(build_explorer())
