"""The explorer that compares a grammar with a language model."""

import pytest

from nlpcourse import explore
from tests.support.visible_text import get_visible_text

TRAINING_TEXT = "the cat sat on the mat\nthe dog ran to a cot"


@pytest.mark.slow
def test_long_sentence_outranks_nonsense_only_per_word_unless_it_is_familiar():
    explorer = explore.grammar().set(
        sentence="we must work together for peace and for the good of all our children"
    )
    for per_word in (True, False):
        ranking = explorer.set(per_word=per_word).views[1].alt
        assert (ranking.index("▶") < ranking.index("green taxes")) == per_word
    familiar_sentence = "god bless you and god bless the united states of america"
    ranking = explorer.set(sentence=familiar_sentence, per_word=False).views[1].alt
    assert f"{familiar_sentence} 1.7e-09" in ranking
    assert "green taxes eat peace 7.1e-20" in ranking


@pytest.mark.parametrize(
    ("sentences", "expected"), [(["the cat"] * 9, "first 8 of 9"), ("the 猫", "training text: 猫")]
)
def test_omitted_sentences_and_unknown_words_are_reported(sentences, expected):
    assert expected in get_visible_text(explore.grammar(TRAINING_TEXT, sentences=sentences))
