"""Scoring with `NgramModel`, under every smoother."""

import math
from itertools import product

import numpy as np
import pytest

from nlpcourse.exercises.lessons.backoff_and_interpolation import interpolate_counts
from nlpcourse.exercises.lessons.laplace_smoothing import smooth_counts
from nlpcourse.lm import AddK, Interpolation, Katz, KneserNey, NgramModel, StupidBackoff, surprise
from tests.support.ngram_corpora import TINY_CORPUS, count_successors, generate_corpus

SMOOTHERS = [
    AddK(1),
    AddK(0.01),
    Interpolation([0.2, 0.3, 0.5]),
    Katz(),
    Katz(0.7, threshold=3),
    KneserNey(),
    KneserNey(1),
]


@pytest.mark.parametrize("smoothing", [None, Interpolation([0.5, 0.5]), Katz()])
def test_unknown_word_has_zero_probability_without_an_unknown_rule(smoothing):
    model = NgramModel(2, smoothing).fit(TINY_CORPUS)
    assert model.perplexity([["a", "zebra"]]) == math.inf
    assert model.score(["a", "zebra"]).query("probability == 0").token.iloc[0] == "zebra"


@pytest.mark.parametrize("start", ["pad", "lower"])
@pytest.mark.parametrize("smoothing", SMOOTHERS, ids=repr)
def test_every_distribution_sums_to_one(smoothing, start):
    for seed, alphabet in product(range(6), ["a", "abcd"]):
        model = NgramModel(3, smoothing, start).fit(generate_corpus(seed, alphabet))
        for context in [[], ["<s>"], ["a"], *product(["<s>", "a", "b", "unseen"], repeat=2)]:
            probabilities = model.next_tokens(context).probability
            assert probabilities.min() >= 0
            assert probabilities.sum() == pytest.approx(1)


@pytest.mark.parametrize("seed", range(8))
def test_smoothers_match_the_exercise_solutions(seed):
    corpus, lambdas = generate_corpus(seed), [0.2, 0.3, 0.5]
    model = NgramModel(3).fit(corpus)
    add_k_model, interpolated_model = model.using(AddK(0.3)), model.using(Interpolation(lambdas))
    for history in map(list, [("<s>", "<s>"), ("<s>", "a"), *product("abz", repeat=2)]):
        counts_by_order = [count_successors(corpus, history[2 - length :]) for length in range(3)]
        expected_add_k = smooth_counts(counts_by_order[2], model.vocabulary, 0.3)
        for token in model.vocabulary:
            count_pairs = [(counts[token], counts.total()) for counts in counts_by_order]
            expected_mixture = interpolate_counts(count_pairs, lambdas)
            assert add_k_model.prob(token, history) == pytest.approx(expected_add_k[token])
            assert interpolated_model.prob(token, history) == pytest.approx(expected_mixture)


@pytest.mark.parametrize("start", ["pad", "lower"])
@pytest.mark.parametrize("smoothing", [AddK(0), StupidBackoff(), *SMOOTHERS], ids=repr)
def test_score_prob_and_explain_agree(smoothing, start):
    model = NgramModel(3, smoothing, start).fit(generate_corpus(1))
    sentence = list("abzcda")
    for index, (token, expected) in enumerate(model.score(sentence).itertuples(index=False)):
        context = ["<s>", *sentence[:index]]
        assert model.prob(token, context) == pytest.approx(expected)
        assert model.explain(token, context).result == pytest.approx(expected)


@pytest.mark.usefixtures("pseudo_locale")
@pytest.mark.parametrize(
    ("smoothing", "expected_keys"),
    [
        (AddK(0), ["order_2"]),
        (AddK(1), ["order_2"]),
        (Katz(), ["order_1", "order_2"]),
        (StupidBackoff(), ["order_1", "order_2"]),
        (KneserNey(), ["order_1", "order_2"]),
        (Interpolation([0.5, 0.5]), ["order_1", "order_2", "mixture"]),
    ],
    ids=repr,
)
def test_step_keys_are_independent_of_the_locale(smoothing, expected_keys):
    model = NgramModel(2, smoothing).fit(TINY_CORPUS)
    working = model.explain("a", ["a"])
    assert working.title.startswith("⟦")
    assert [step.key for step in working.steps] == expected_keys
    sentence_keys = [step.key for step in model.explain_sentence(["a"]).steps]
    assert sentence_keys == ["factor", "factor", "product"]


def test_explain_sentence_applies_the_chain_rule_without_underflow():
    model = NgramModel(2, AddK(1)).fit(TINY_CORPUS)
    assert model.explain_sentence(["a", "b"]).result == pytest.approx(3 / 7 * 2 / 7 * 2 / 6)
    assert repr(model.explain_sentence(["z"] * 600)).endswith("e-421")


def test_start_rules_differ_only_at_the_sentence_start():
    model = NgramModel(2).fit(TINY_CORPUS)
    assert model.score(["a", "b"]).probability.tolist() == [1, 1 / 2, 1]
    assert model.using(start="lower").score(["a", "b"]).probability.tolist() == [2 / 6, 1 / 2, 1]


def test_lower_order_shares_counts_and_matches_a_new_fit():
    train, test = generate_corpus(2), generate_corpus(3)
    model = NgramModel(5, Katz()).fit(train)
    expected = NgramModel(2, Katz()).fit(train).perplexity(test)
    assert model.using(order=2).counts is model.counts
    assert model.using(order=2).perplexity(test) == expected


def test_surprise_is_in_bits():
    bits = NgramModel(2).fit(TINY_CORPUS).surprise(["a", "b", "a"])
    assert list(bits.items()) == [("a", 0), ("b", 1), ("a", math.inf), ("</s>", math.inf)]


def test_surprise_accepts_a_list():
    assert surprise([1 / 2, 1 / 4]).tolist() == [1, 2]


def test_fit_accepts_integer_ids_and_numpy_strings():
    assert NgramModel(2).fit([[1, 2], [1, 3]]).prob(2, [1]) == 0.5
    assert NgramModel(2).fit(np.array(TINY_CORPUS)).prob("b", ["a"]) == 0.5
