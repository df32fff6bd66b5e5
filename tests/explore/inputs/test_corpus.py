"""Splitting a user's text into training and development sets."""

import pytest

from nlpcourse import explore
from nlpcourse.explore.inputs.corpus import SplitSummary, prepare_corpus, split_held_out
from tests.support.short_texts import SHORT_TEXTS
from tests.support.visible_text import get_visible_text


@pytest.mark.parametrize("build_explorer", [explore.add_k, explore.interpolation, explore.backoff])
@pytest.mark.parametrize(
    ("text_name", "expected"),
    [
        ("names", SplitSummary("line", 1, 6)),
        ("one-paragraph", SplitSummary("sentence", 1, 6)),
        ("chinese-paragraph", SplitSummary("sentence", 1, 5)),
        ("no-punctuation", SplitSummary("token", 4, 22)),
    ],
)
def test_split_is_reported(build_explorer, text_name, expected):
    lines = SHORT_TEXTS[text_name].splitlines()
    assert split_held_out(lines)[2] == expected
    caption = f"{expected.held_out_count} of {expected.total_count} {expected.unit}s"
    assert caption in get_visible_text(build_explorer(lines))


@pytest.mark.parametrize("text", SHORT_TEXTS.values(), ids=SHORT_TEXTS)
def test_split_neither_drops_nor_repeats_a_letter(text):
    train, held_out, _ = split_held_out(text)
    assert train
    assert held_out
    actual = sorted(token for sequence in train + held_out for token in sequence if token != " ")
    assert actual == sorted(filter(str.isalpha, text.lower()))


@pytest.mark.parametrize(
    ("text", "expected"), [("12\n34", "train has no letters"), ("a", "train has 1 token")]
)
def test_text_that_cannot_be_split_is_rejected(text, expected):
    with pytest.raises(ValueError, match=expected):
        explore.add_k(text)


def test_typed_text_is_tokenized_like_the_corpus():
    corpus = prepare_corpus("天气很好，我们去。\n我们去。", None)
    assert corpus.tokenize("好，") == corpus.tokenize("好␣") == ["好", " "]
    assert prepare_corpus([list("a, b")] * 2, None).tokenize("A,") == ["a", ","]
