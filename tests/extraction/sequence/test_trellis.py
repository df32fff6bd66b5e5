"""The trellis, compared with brute-force enumeration."""

from itertools import product

import numpy as np
import pytest
from scipy.special import logsumexp

from nlpcourse.extraction.sequence.batch import Batch
from nlpcourse.extraction.sequence.trellis import Trellis


def enumerate_paths(scores, transitions):
    """Return every path through one sentence, and each path's score."""
    token_count, state_count = scores.shape
    paths = np.array(list(product(range(state_count), repeat=token_count)))
    path_scores = [
        sum(scores[i, y] + (i and transitions[i, path[i - 1], y]) for i, y in enumerate(path))
        for path in paths
    ]
    return paths, np.array(path_scores)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("is_shared", [True, False])
@pytest.mark.parametrize("scale", [1, 60, 2000])  # the larger two need the log-space fallback
def test_every_result_matches_enumeration(seed, is_shared, scale):
    rng = np.random.default_rng(seed)
    state_count, lengths = rng.integers(2, 4), [*rng.integers(0, 6, 5), 2]
    batch = Batch([range(length) for length in lengths])
    per_token_shape = len(batch), state_count, state_count
    scores = scale * rng.normal(size=(len(batch), state_count))
    transitions = scale * rng.normal(size=per_token_shape[1:] if is_shared else per_token_shape)
    if seed % 2:
        transitions[..., 0, 1] = scores[batch.first_indices, 1] = -np.inf
    trellis = Trellis(batch, scores, transitions)
    log_Z, best_scores = trellis.compute_log_Z(), trellis.compute_best_scores()
    best_paths, posteriors = trellis.find_best_paths(), trellis.compute_posteriors()

    transitions_by_token = np.broadcast_to(transitions, per_token_shape)
    pair_posteriors = np.zeros(per_token_shape)
    for index, (start, end) in enumerate(zip(batch.starts, batch.ends, strict=True)):
        if start == end:
            assert log_Z[index] == best_scores[index] == 0
            continue
        paths, path_scores = enumerate_paths(scores[start:end], transitions_by_token[start:end])
        probabilities = np.exp(path_scores - logsumexp(path_scores))
        assert log_Z[index] == pytest.approx(logsumexp(path_scores))
        assert best_scores[index] == pytest.approx(path_scores.max())
        assert list(best_paths[start:end]) == list(paths[path_scores.argmax()])

        one_hot = np.eye(state_count)[paths]
        assert posteriors[start:end] == pytest.approx(np.einsum("p,pis", probabilities, one_hot))
        pair_posteriors[start + 1 : end] = np.einsum(
            "p,pir,pis->irs", probabilities, one_hot[:, :-1], one_hot[:, 1:]
        )

        is_allowed = rng.random((end - start, state_count)) < 0.7
        offset = rng.integers(end - start)
        is_path_allowed = (one_hot * is_allowed).sum(axis=2)[:, offset:].all(axis=1)
        actual = trellis.compute_span_probability(start + offset, is_allowed[offset:])
        assert actual == pytest.approx(probabilities[is_path_allowed].sum())
    expected_counts = pair_posteriors.sum(axis=0) if is_shared else pair_posteriors
    assert trellis.compute_expected_transitions() == pytest.approx(expected_counts)


def test_only_possible_path_survives_underflow():
    scores = np.tile([0.0, -1.0], (2000, 1))
    scores[-1, 0] = -np.inf
    trellis = Trellis(Batch([range(2000)]), scores, np.array([[0, -np.inf], [-np.inf, 0]]))
    assert trellis.compute_log_Z() == pytest.approx([-2000])
    assert trellis.compute_posteriors()[:, 1] == pytest.approx(np.ones(2000))


@pytest.mark.parametrize("sentences", [[], [[]]])
def test_empty_batch_gives_empty_results(sentences):
    trellis = Trellis(Batch(sentences), np.zeros((0, 2)), np.zeros((2, 2)))
    assert trellis.compute_log_Z().tolist() == [0] * len(sentences)
    assert trellis.find_best_paths().size == trellis.compute_posteriors().size == 0
    assert not trellis.compute_expected_transitions().any()
