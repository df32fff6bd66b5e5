"""The autocomplete explorer, and the explorer of the <UNK> rules."""

import pytest

from nlpcourse import explore, lm
from nlpcourse.text import words
from tests.support.short_texts import PARAGRAPH, SHORT_TEXTS
from tests.support.visible_text import get_visible_text

TRAINING_LINES = ["the cat saw the dog", "the dog ran", "the cat ran"]


@pytest.mark.parametrize(
    "smoother", [lm.Interpolation([0.2, 0.3, 0.5]), lm.AddK(0.5), lm.Katz(), lm.KneserNey()]
)
def test_autocomplete_uses_the_models_smoother(smoother):
    model = lm.NgramModel(3, smoother).fit(map(words, TRAINING_LINES))
    explorer = explore.autocomplete(model, "the dog saw zebras ")
    expected_bits = model.surprise(["the", "dog", "saw"]).iloc[2]
    assert f"saw {expected_bits:.1f}" in get_visible_text(explorer)
    assert "zebras" in get_visible_text(explorer.set(n=1))


def test_autocomplete_reports_that_a_word_list_has_no_context():
    word_list = SHORT_TEXTS["names"].split()
    assert "line is one word" in get_visible_text(explore.autocomplete(word_list))
    assert "line is one word" not in get_visible_text(explore.autocomplete(PARAGRAPH))


@pytest.mark.usefixtures("pseudo_locale")
@pytest.mark.parametrize(
    ("rule", "expected"),
    [("exam", "6 / 9"), ("keep", "6 / 15"), ("replace", "6 / 9"), ("rare_2", "4 / 9")],
)
def test_unknown_rule_is_selected_by_key_in_any_locale(rule, expected):
    assert f"<UNK> {expected}," in get_visible_text(explore.unknown_words().set(rule=rule))
