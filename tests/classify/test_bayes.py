"""Bayes' rule and its explanation, in both `NaiveBayes` and `BayesClassifier`."""

import pytest

from nlpcourse.classify import BayesClassifier, NaiveBayes
from nlpcourse.lm import AddK

TEXTS, LABELS = ["win cash win", "see you", "see cash"], ["spam", "ham", "ham"]


def make_unigram_classifier(k=1, **options):
    return BayesClassifier(1, AddK(k), **options)


pytestmark = pytest.mark.parametrize("make_classifier", [NaiveBayes, make_unigram_classifier])


def predict_spam_probabilities(classifier, *texts):
    return classifier.predict_proba(texts).spam.tolist()


def test_posterior_matches_hand_calculation_without_the_unknown_word(make_classifier):
    classifier = make_classifier().fit(TEXTS, LABELS)
    assert predict_spam_probabilities(classifier, "win cash zzz") == pytest.approx([96 / 145])
    working = classifier.explain("win cash zzz")
    assert working.result == pytest.approx(96 / 145)
    assert "0.3333 × 0.4286 × 0.2857 = 0.04082" in repr(working)
    assert classifier.explain("win cash zzz", "ham").result == pytest.approx(49 / 145)


@pytest.mark.usefixtures("pseudo_locale")
def test_step_keys_do_not_depend_on_the_locale(make_classifier):
    working = make_classifier().fit(TEXTS, LABELS).explain("win cash")
    assert {step.key: step.value for step in working.steps} == pytest.approx(
        {
            "prior:ham": 2 / 3,
            "score:ham": 2 / 3 * 1 / 8 * 2 / 8,
            "prior:spam": 1 / 3,
            "score:spam": 1 / 3 * 3 / 7 * 2 / 7,
            "posterior:spam": 96 / 145,
        }
    )


def test_an_empty_or_all_unknown_message_gets_the_prior(make_classifier):
    classifier = make_classifier().fit(TEXTS, LABELS)
    assert predict_spam_probabilities(classifier, "", "zzz qqq") == pytest.approx([1 / 3] * 2)
    classifier = make_classifier(prior={"spam": 0.9, "ham": 0.1}).fit(TEXTS, LABELS)
    assert predict_spam_probabilities(classifier, "") == pytest.approx([0.9])


def test_unsmoothed_zeros_stay_zero_and_all_zeros_give_the_prior(make_classifier):
    classifier = make_classifier(0).fit(TEXTS, LABELS)
    actual = predict_spam_probabilities(classifier, "win", "see", "win see")
    assert actual == pytest.approx([1, 0, 1 / 3])
    posterior_step = classifier.explain("win see").steps[-1]
    assert (posterior_step.key, posterior_step.formula) == ("posterior:ham", "P(ham)")
    assert posterior_step.why


def test_chinese_characters_and_short_tokens_are_kept(make_classifier):
    classifier = make_classifier().fit(["我喜欢猫", "plan B 5"], ["x", "y"])
    tokens = classifier.token_probabilities("我喜欢猫 plan B 5").index
    assert list(tokens) == ["我", "喜", "欢", "猫", "plan", "b", "5"]


def test_a_very_long_message_does_not_underflow(make_classifier):
    working = make_classifier().fit(TEXTS, LABELS).explain("cash " * 5000)
    assert working.result == pytest.approx(1)
    assert "e-2721" in repr(working)


@pytest.mark.parametrize("prior", [{"spam": 1}, {"spam": 0.5, "ham": 0.6}, {"spam": 2, "ham": -1}])
def test_an_invalid_prior_is_rejected(make_classifier, prior):
    with pytest.raises(ValueError, match=f"prior={prior}"):
        make_classifier(prior=prior).fit(TEXTS, LABELS)
