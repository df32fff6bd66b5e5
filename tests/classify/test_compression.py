"""Classification by compression."""

import numpy as np

from nlpcourse import datasets
from nlpcourse.classify import CompressionClassifier
from nlpcourse.classify.compression import MAX_WINDOW_BYTES


def test_languages_are_distinguished():
    sample = datasets.load("languages").query("language in ['English', 'Polish', 'Japanese']")
    train, test = datasets.hold_out(sample)
    assert CompressionClassifier().fit(train, train.language).predict(test) == list(test.language)


def test_the_start_of_a_long_corpus_is_used():
    filler = "zzz " * (MAX_WINDOW_BYTES // 2)
    texts = ["claim your free cash prize now", "see you at the library later"]
    classifier = CompressionClassifier().fit([*texts, filler, filler], ["spam", "ham"] * 2)
    assert classifier.predict(texts) == ["spam", "ham"]


def test_the_end_of_a_long_message_is_used():
    rng = np.random.default_rng(0)
    texts = [rng.bytes(500).hex() for _ in range(2)]
    classifier = CompressionClassifier().fit(texts, ["a", "b"])
    assert classifier.predict(["zzz " * MAX_WINDOW_BYTES + text for text in texts]) == ["a", "b"]
