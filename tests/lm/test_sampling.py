"""Text generation and temperature."""

from collections import Counter
from itertools import product

import numpy as np
import pytest

from nlpcourse.lm import Interpolation, NgramModel, reheat
from tests.support.ngram_corpora import generate_corpus

SKEWED_CORPUS = [["a", "b"]] * 3 + [["a", "c"]]


def test_generation_is_seeded_and_follows_the_probabilities():
    model = NgramModel(2).fit(SKEWED_CORPUS)
    text_counts = Counter("".join(model.generate(seed=seed)) for seed in range(400))
    assert text_counts.keys() == {"ab", "ac"}
    assert text_counts["ab"] / 400 == pytest.approx(0.75, abs=0.07)
    assert all(model.generate(seed=seed) == model.generate(seed=seed) for seed in range(20))


def test_low_temperature_sharpens_the_distribution():
    weights = np.array([3, 1, 0])
    assert reheat(weights, 0.5).tolist() == pytest.approx([0.9, 0.1, 0])
    assert reheat(weights, 1e-9).tolist() == reheat(weights, 0).tolist() == [1, 0, 0]
    model = NgramModel(2).fit(SKEWED_CORPUS)
    token_counts = Counter(model.generate(seed=seed, temperature=0.5)[1] for seed in range(400))
    assert token_counts["b"] / 400 == pytest.approx(0.9, abs=0.05)


def test_reheat_accepts_a_list():
    assert reheat([3, 1], 0.5).tolist() == pytest.approx([0.9, 0.1])


@pytest.mark.parametrize("start", ["pad", "lower"])
@pytest.mark.parametrize("order", [1, 2, 4])
def test_unsmoothed_fast_path_matches_the_general_sampler(order, start):
    model = NgramModel(4, start=start).fit(generate_corpus(5)).using(order=order)
    equivalent_model = model.using(Interpolation(np.eye(order)[-1]))
    for seed, temperature in product(range(10), [0, 0.7, 2]):
        expected = equivalent_model.generate(30, seed, temperature)
        assert model.generate(30, seed, temperature) == expected


def test_generation_continues_a_context_and_stops_at_an_unseen_history():
    model = NgramModel(2).fit([list("abc")])
    assert model.generate(context=["a"]) == ["b", "c"]
    assert model.generate(context=["z"]) == []
    assert NgramModel(2, end=False).fit([list("abc")]).generate() == list("abc")
