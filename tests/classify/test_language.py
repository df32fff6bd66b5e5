"""Language identification, and rejection of a text in no known language."""

import pytest

from benchmarks.results import split_udhr_snippets
from nlpcourse import datasets
from nlpcourse.classify import Features, LanguageIdentifier, NaiveBayes, metrics


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("WHERE DID YOU LEAVE THE 2 KEYS?", "English"),
        ("Je pense, donc je suis", "French"),
        ("我们今天学习语言模型", "Chinese-simplified"),
        ("我們今天學習語言模型", "Chinese-traditional"),
        ("これはペンです", "Japanese"),
        *((text, "unsure") for text in ["", "12345 !!", "안녕하세요", "Καλημέρα σας", "xqzv kjwq"]),
    ],
)
@pytest.mark.usefixtures("pseudo_locale")
def test_identify_returns_a_language_or_unsure(identifier, text, expected):
    assert identifier.identify(text) == expected


def test_an_unknown_script_is_rejected_after_very_little_training():
    texts = [
        "我今天在图书馆看了一本很有意思的小说然后回家吃饭",
        "佢哋聽日會唔會嚟我屋企食飯啊我仲未知道點算好",
    ]
    assert LanguageIdentifier().fit(texts, ["x", "y"]).identify("Hello my friend") == "unsure"


def test_a_long_text_on_another_topic_is_not_rejected(identifier):
    assert identifier.identify(" ".join(datasets.speech("1790-Washington-1"))) == "English"


@pytest.mark.full_size
def test_udhr2_accuracy_exceeds_the_naive_bayes_baseline():
    train, test = split_udhr_snippets()
    baseline = NaiveBayes(0.01, Features(0, 3)).fit(train, train.index)
    identifier = LanguageIdentifier().fit(train, train.index)
    accuracies = [
        metrics(test.label, classifier.predict(test)).accuracy
        for classifier in (baseline, identifier)
    ]
    assert accuracies == pytest.approx([0.984, 0.988], abs=1e-3)


@pytest.mark.full_size
def test_udhr2_rejects_most_unseen_languages_and_no_training_language():
    train, _ = split_udhr_snippets()
    identifier = LanguageIdentifier().fit(train, train.index)
    texts = datasets.load("udhr2").set_index("language").text
    is_unsure = texts[texts.str.len() > 2000].str[-300:-200].map(identifier.identify) == "unsure"
    assert not is_unsure[train.index].any()
    assert is_unsure.drop(train.index).mean() == pytest.approx(0.95, abs=0.005)
