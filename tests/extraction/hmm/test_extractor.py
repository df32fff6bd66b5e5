import math
from itertools import pairwise, product

import pytest

from nlpcourse.extraction import HMMExtractor, add_noise, tokenize
from tests.support.extraction_examples import TEST, TRAIN, train_default_hmm_extractor

ALLOWED_SUCCESSORS = {
    "-": {"-", "PRE"},
    "PRE": {"PRE", "T"},
    "T": {"T", "POST"},
    "POST": {"POST", "-", "PRE"},
}


@pytest.mark.parametrize("state_counts", [(1, 1, 1), (2, 3, 1), (3, 2, 3)])
def test_order_of_parts_is_enforced(state_counts):
    extractor = HMMExtractor(*state_counts).fit(TRAIN.words, TRAIN.tags)
    noisy_sentences = add_noise(TEST, 0.3).words
    for attribute, hmm in extractor.models.items():
        _, sampled_path = hmm.sample(3000, seed=0)
        paths = [*extractor.paths(noisy_sentences, attribute), sampled_path]
        part_sequences = [[state.rstrip("123") for state in path] for path in paths]
        for parts in part_sequences:
            assert all(part in ALLOWED_SUCCESSORS[previous] for previous, part in pairwise(parts))
        assert sum("T" in parts for parts in part_sequences) > 5


@pytest.mark.parametrize(
    ("state_counts", "expected"),
    [
        ((1, 1, 1), "- PRE T T T POST PRE T POST - -"),
        ((2, 2, 2), "PRE1 PRE2 T1 T2 T2 POST1 PRE2 T1 POST1 POST2 -"),
    ],
)
def test_tags_are_converted_to_states(state_counts, expected):
    tags = ["O", "O", "B-x", "I-x", "I-x", "O", "O", "B-x", "O", "B-y", "O"]
    assert HMMExtractor(*state_counts).states_for(tags, "x") == expected.split()


def test_confidence_is_probability_of_exact_span():
    extractor, words = train_default_hmm_extractor(), tokenize("Speaker: Mei Lin")
    ((span,),) = extractor.token_spans([words])
    assert span[:3] == ("speaker", 2, 4)
    hmm, total_probability, span_probability = extractor.models["speaker"], 0, 0
    for path in product(*[hmm.states] * 5, ["-", "POST"]):
        probability = math.exp(hmm.log_prob(["\n", *words, "\n"], path))
        total_probability += probability
        span_probability += probability * (path[2:] == ("PRE", "T", "T", "POST"))
    assert span.confidence == pytest.approx(span_probability / total_probability)
    assert extractor.extract("Speaker: Mei Lin").value.tolist() == ["Mei Lin"]
    assert extractor.extract("").empty
