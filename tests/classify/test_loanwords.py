"""Language identification of a text that mixes scripts."""

import numpy as np
import pytest

from nlpcourse import explore
from nlpcourse.classify import BayesClassifier
from nlpcourse.lm import AddK
from tests.support.mixed_script_sentences import TEST_SENTENCES


@pytest.mark.parametrize("order", [3, 5])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("我在用Python写作业", "Chinese"),
        ("我在用 Ｐｙｔｈｏｎ 写作业", "Chinese"),
        ("我在学deep learning", "Chinese"),
        ("Python很好用", "Chinese"),
        ("打开Visual Studio Code", "Chinese"),
        ("My name is 王小明", "English"),
        ("王小明 is my friend", "English"),
        ("My friend 김민수 is here", "English"),
        ("私はPythonで宿題をしています", "Japanese"),
        ("Я пишу на Python", "Russian"),
        ("Καλημέρα σας hello", "unsure"),
        ("안녕하세요 Python", "unsure"),
    ],
)
def test_a_loanword_does_not_decide_the_language(identifier, order, text, expected):
    assert identifier.using(order=order).identify(text).startswith(expected)


@pytest.mark.parametrize("language", TEST_SENTENCES)
def test_held_out_sentences_get_their_main_language(identifier, language):
    predictions = identifier.predict(TEST_SENTENCES[language])
    assert {prediction.partition("-")[0] for prediction in predictions} == {language}


def test_a_text_in_one_script_is_scored_as_by_the_plain_bayes_classifier(identifier):
    texts = ["la casa", "我们, 2026!", "これはペンです", "Привет", ""]
    expected = BayesClassifier.log_likelihoods(identifier, texts)
    assert identifier.log_likelihoods(texts) == pytest.approx(expected)


@pytest.mark.parametrize("text", ["我在用Python写作业", "1. My name is 饕餮!", "a я 我"])
def test_explain_and_the_token_factors_agree_with_predict(identifier, text):
    (log_likelihoods,) = identifier.log_likelihoods([text])
    factors = identifier.token_probabilities(text).to_numpy()
    assert np.log(factors).sum(axis=0) == pytest.approx(log_likelihoods)
    last_step = identifier.explain(text).steps[-1]
    assert last_step.key == f"posterior:{identifier.predict([text])[0]}"
    assert last_step.value == pytest.approx(identifier.predict_proba([text]).max(axis=None))


def test_an_unsmoothed_model_gives_no_nan(identifier):
    posteriors = identifier.using(AddK(0)).predict_proba(["我在用Python写作业"])
    assert posteriors.sum(axis=None, skipna=False) == pytest.approx(1)


@pytest.mark.slow
def test_the_explorer_agrees_with_identify(identifier):
    explorer, trigram_identifier = explore.language(), identifier.using(order=3)
    for text in ["我在用Python写作业", "My name is 王小明", "これはiPhoneです"]:
        prefix_chart, posterior_chart, verdict_chart = explorer.set(text=text).views
        language = trigram_identifier.identify(text)
        posterior = trigram_identifier.predict_proba([text])[language].item()
        assert prefix_chart.alt.endswith(language)
        assert f": {language} {posterior:.1%}" in posterior_chart.alt
        assert f": {language}." in verdict_chart.alt
