import math

import pytest

from nlpcourse.lm import AddK, NgramModel, add_k
from tests.support.ngram_corpora import TINY_CORPUS


def test_add_one_matches_a_manual_calculation():
    model = NgramModel(order=2, smoothing=AddK(1)).fit(TINY_CORPUS)
    assert model.vocabulary == ["</s>", "<UNK>", "a", "b", "c"]
    assert model.prob("b", context=["a"]) == pytest.approx(2 / 7)
    assert model.perplexity([["a", "b"]]) == pytest.approx(2.904393, abs=1e-6)
    assert "(1 + 1) / (2 + 1 × 5) = 0.2857" in repr(model.explain("b", ["a"]))


def test_unknown_word_has_finite_perplexity():
    model = NgramModel(2, AddK(1)).fit(TINY_CORPUS)
    assert model.perplexity([["z"]]) == pytest.approx(math.sqrt(35))


def test_add_k_accepts_lists():
    assert add_k([1, 0], [2, 2], 3, 1).tolist() == [2 / 5, 1 / 5]
