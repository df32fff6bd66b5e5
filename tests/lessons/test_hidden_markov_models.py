"""Claims of lesson 6.2 that no saved output shows."""

import math

import pytest

from nlpcourse.explore.inputs.announcements import train_default_hmms
from nlpcourse.extraction import tokenize


def test_background_text_lowers_the_path_probability_but_not_the_confidence():
    extractor = train_default_hmms()
    short_text = "A talk by Mina Okoro on coral.\n"
    texts = [short_text, short_text + "there will be tea and time for questions. " * 5]
    short_confidence, long_confidence = (extractor.extract(text).confidence[0] for text in texts)
    assert long_confidence == pytest.approx(short_confidence, abs=0.01)
    short_path, long_path = (extractor.models["speaker"].viterbi(tokenize(text)) for text in texts)
    assert long_path.log_prob - short_path.log_prob < math.log(1e-50)
