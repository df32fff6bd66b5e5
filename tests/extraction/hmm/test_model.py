import math
from collections import Counter
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hmmlearn.hmm import CategoricalHMM

from nlpcourse.extraction import HMM
from tests.support.extraction_examples import EMISSIONS, START, TRANSITIONS


def test_results_match_worked_example():
    hmm, words = (
        HMM(pd.Series(START), pd.DataFrame(TRANSITIONS), pd.DataFrame(EMISSIONS)),
        [0, 1, 0],
    )
    assert math.exp(hmm.log_likelihood(words)) == pytest.approx(0.10893)
    assert hmm.forward_table(words).iloc[:, -1].sum() == pytest.approx(0.10893)
    path, log_prob = hmm.viterbi(words)
    assert (path, math.exp(log_prob)) == ([0, 1, 0], pytest.approx(0.046656))
    assert hmm.log_prob(words, path) == pytest.approx(log_prob)
    for working in (hmm.explain(words), hmm.explain_viterbi(words)):
        assert working.result == pytest.approx(0.046656)
    transitions = hmm.baum_welch([words]).transitions.to_numpy().ravel()
    assert transitions == pytest.approx([0.445291, 0.554709, 0.618957, 0.381043], abs=1e-6)
    assert hmm.transitions.to_numpy().tolist() == TRANSITIONS


def test_steps_are_selected_by_key_in_any_language(pseudo_locale):
    hmm, words = HMM(START, TRANSITIONS, EMISSIONS), [0, 1, 0]
    factors = [step.value for step in hmm.explain(words).select("factor").steps]
    assert factors == pytest.approx([0.54, 0.24, 0.36])
    assert hmm.explain_viterbi(words).select("v[1, 0]").result == pytest.approx(0.0378)
    for working in (hmm.explain(words), hmm.explain_viterbi(words)):
        assert working.select("probability").result == pytest.approx(0.046656)


def test_best_path_differs_from_greedy_path_and_column_maxima():
    hmm = HMM([0.6, 0.4], [[0.9, 0.1], [0.1, 0.9]], [[0.5, 0.4, 0.1], [0.5, 0, 0.5]])
    assert hmm.viterbi([0, 2]) == ([1, 1], pytest.approx(math.log(0.09)))
    assert hmm.viterbi_table([0, 2]).idxmax().tolist() == [0, 1]


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow
def test_results_match_hmmlearn(seed):
    rng = np.random.default_rng(seed)
    state_count, vocabulary_size = rng.integers(2, 8), rng.integers(2, 30)
    tables = (
        rng.dirichlet([1] * state_count),
        rng.dirichlet([1] * state_count, state_count),
        rng.dirichlet([0.5] * vocabulary_size, state_count),
    )
    lengths = [*rng.integers(1, 60, 20), 10_000 // (seed + 1)]
    sentences = [rng.integers(vocabulary_size, size=length) for length in lengths]
    hmm = HMM(*tables)
    reference = CategoricalHMM(
        state_count, init_params="", n_iter=3, tol=-1, n_features=vocabulary_size
    )
    reference.startprob_, reference.transmat_, reference.emissionprob_ = tables
    tolerances = {"rel": 1e-9, "abs": 1e-9}
    for words, (path, log_prob), log_likelihood in zip(
        sentences, hmm.best_paths(sentences), hmm.log_likelihoods(sentences), strict=True
    ):
        X = words[:, np.newaxis]
        assert log_likelihood == pytest.approx(reference.score(X), **tolerances)
        assert log_prob == pytest.approx(reference.decode(X)[0], **tolerances)
        assert hmm.log_prob(words, path) == pytest.approx(log_prob, **tolerances)
        assert np.allclose(hmm.posteriors(words).T, reference.predict_proba(X), rtol=0, atol=1e-9)

    reference.fit(np.concatenate(sentences)[:, np.newaxis], lengths)
    hmm = hmm.baum_welch(sentences, steps=3)
    assert np.allclose(hmm.start, reference.startprob_, rtol=0, atol=1e-9)
    assert np.allclose(hmm.transitions, reference.transmat_, rtol=0, atol=1e-9)
    assert np.allclose(hmm.emissions, reference.emissionprob_, rtol=0, atol=1e-9)


@pytest.mark.parametrize("unknown", ["shape", "<UNK>"])
def test_unknown_words_long_text_and_empty_text_are_decoded(unknown):
    hmm = HMM.from_labelled([["by", "Li"], ["by", "Wu"]], [["-", "T"]] * 2, unknown=unknown)
    for words in (["by", "Okafor"], ["猫", "?"], ["by"] * 10_000, []):
        path, log_prob = hmm.viterbi(words)
        assert len(path) == len(words)
        assert -math.inf < log_prob <= hmm.log_likelihood(words) + 1e-9
        assert hmm.posteriors(words).sum().tolist() == pytest.approx([1] * len(words))
    assert hmm.baum_welch([["by"]]).transitions.equals(hmm.transitions)


def test_sample_frequencies_match_tables():
    hmm = HMM(START, TRANSITIONS, EMISSIONS)
    words, path = hmm.sample(20_000, seed=1)
    assert (words, path) == hmm.sample(20_000, seed=1)
    for pairs, table in ((pairwise(path), TRANSITIONS), (zip(path, words, strict=True), EMISSIONS)):
        counts = pd.Series(Counter(pairs)).unstack()
        assert np.allclose(counts.div(counts.sum(axis=1), axis=0), table, atol=0.02)
