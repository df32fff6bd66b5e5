"""`explore.bayes`: its likelihood ratios and posterior agree with hand calculation."""

import pytest

from nlpcourse import datasets, explore
from nlpcourse.classify import BayesClassifier
from nlpcourse.lm import AddK
from nlpcourse.text import characters
from tests.support.view_numbers import extract_numbers

TEXTS_BY_LABEL = {"spam": ["win cash win"], "ham": ["see you", "see cash"]}


def draw_message(message, positive=None):
    (picture,) = explore.bayes(TEXTS_BY_LABEL, message, positive).views
    return picture


def test_likelihood_ratios_match_hand_calculation():
    assert "win ×3.4, zzz unknown, cash ×1.1, you ÷1.8" in draw_message("win zzz cash you").alt


def test_posterior_matches_hand_calculation():
    assert f"P(spam | message): {96 / 145:.4f}" in draw_message("win cash zzz").alt
    assert f"P(ham | message): {49 / 145:.4f}" in draw_message("win cash", positive="ham").alt


def test_posterior_includes_truncated_tokens():
    train, _ = datasets.hold_out(datasets.load("messages"))
    message = "see you at the 猫 gate, and claim a free prize " * 2
    priors = {"ham": 0.9, "spam": 0.1}
    classifier = BayesClassifier(2, AddK(3), characters, priors).fit(train, train.label)
    explorer = explore.bayes().set(message=message, tokens="characters", n=2, k=3, prior=0.1)
    (picture,) = explorer.views
    assert "…" in picture.alt
    assert f"{classifier.predict_proba([message]).spam[0]:.4f}" in picture.alt


def test_truncated_tokens_are_counted():
    assert extract_numbers(draw_message("win " * 60))[-2:] == [50, 60]
    assert 50 not in extract_numbers(draw_message("win " * 50))


@pytest.mark.parametrize(
    ("message", "expected_reason"), [("猫" * 60, "none of these tokens"), ("", "no tokens")]
)
def test_posterior_without_known_tokens_is_the_prior(message, expected_reason):
    picture = draw_message(message)
    assert extract_numbers(picture)[0] == round(1 / 3, 4)
    assert expected_reason in picture.alt


def test_reset_restores_the_order_set_before_display():
    explorer = explore.bayes(TEXTS_BY_LABEL, "see you").set(n=2)
    explorer._repr_mimebundle_()
    explorer.set(n=1).reset()
    assert explorer.values["n"] == 2


def test_unknown_positive_class_is_rejected():
    with pytest.raises(ValueError, match="positive='junk'"):
        explore.bayes(TEXTS_BY_LABEL, positive="junk")


def test_three_labels_are_rejected():
    with pytest.raises(ValueError, match=r"data .* two labels, not 3"):
        explore.bayes({**TEXTS_BY_LABEL, "news": ["rain"]})
