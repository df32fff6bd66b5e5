from itertools import pairwise

import numpy as np
import pytest

from nlpcourse.extraction import HMM
from tests.support.extraction_examples import (
    START,
    TEST,
    TRAIN,
    TRANSITIONS,
    train_default_hmm_extractor,
)


def test_from_labelled_gives_relative_frequencies():
    hmm = HMM.from_labelled([list("aab"), list("ab")], [list("XXY"), list("XY")], unknown=None)
    assert hmm.start.to_dict() == {"X": 1, "Y": 0}
    assert hmm.transitions.to_numpy().ravel() == pytest.approx([1 / 3, 2 / 3, 0, 1])
    assert hmm.emissions.to_numpy().tolist() == [[1, 0], [0, 1]]


def test_token_with_unseen_shape_favours_no_state():
    hmm = train_default_hmm_extractor().models["speaker"]
    assert hmm.emissions["<UNK>"].max() < 2 * hmm.emissions["<UNK>"].min()
    assert "<:>" not in hmm.emissions


def test_unknown_word_uses_its_shape():
    hmm = HMM.from_labelled([["Li"], ["Wu"], ["12"], ["7"]], [["name"]] * 2 + [["number"]] * 2)
    assert hmm.predict([["Okafor"], ["305"]]) == [["name"], ["number"]]


def test_baum_welch_increases_likelihood_and_still_allows_unknown_words():
    hmm, sentences = train_default_hmm_extractor().models["speaker"], TRAIN.words[:20]
    models = [hmm.baum_welch(sentences, steps) for steps in range(4)]
    log_likelihoods = [model.log_likelihoods(sentences).sum() for model in models]
    assert all(previous < current for previous, current in pairwise(log_likelihoods))
    assert np.isfinite(models[-1].log_likelihoods(TEST.words)).all()


def test_baum_welch_keeps_probability_of_absent_word():
    hmm, words = HMM(START, TRANSITIONS, [[0.5, 0.4, 0.1], [0.2, 0.3, 0.5]]), [0, 1, 0]
    reestimated_hmm = hmm.baum_welch([words], steps=3)
    assert reestimated_hmm.emissions[2].tolist() == [0.1, 0.5]
    assert reestimated_hmm.log_likelihood(words) > hmm.log_likelihood(words)
    assert hmm.baum_welch([words], keep_absent_words=False).emissions[2].tolist() == [0, 0]
