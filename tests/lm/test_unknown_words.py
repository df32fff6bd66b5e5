import math
from itertools import product

import pytest

from nlpcourse.lm import (
    AddK,
    Interpolation,
    Katz,
    KneserNey,
    NgramModel,
    exam_frequencies,
    mark_unknown,
)
from tests.support.ngram_corpora import TINY_CORPUS, generate_corpus

TOKENS = ["the", "cat", "saw", "the", "dog", "and", "the", "cat", "ran"]
SMOOTHERS = [AddK(0.5), Interpolation([0.2, 0.3, 0.5]), Katz(), Katz(threshold=2), KneserNey()]


def fit_unigram_model(rule, **options):
    return NgramModel(1, end=False, unknown=rule, **options).fit([TOKENS])


def get_nonzero_counts(model, context):
    return model.next_tokens(context).query("count > 0")["count"].to_dict()


def test_keep_rule_normalises_the_exam_frequencies():
    frequencies, model = exam_frequencies(TOKENS), fit_unigram_model("keep")
    assert [frequencies["<UNK>"], frequencies["the"]] == pytest.approx([6 / 9, 3 / 9])
    assert frequencies.sum() == pytest.approx(15 / 9)
    assert [model.prob("zebra"), model.prob("the")] == pytest.approx([6 / 15, 3 / 15])


def test_replace_rule_removes_singletons_from_the_vocabulary():
    model = fit_unigram_model("replace")
    assert model.vocabulary == ["<UNK>", "the", "cat"]
    assert [model.prob("saw"), model.prob("the")] == pytest.approx([6 / 9, 2 / 9])


def test_rare_rule_applies_min_count():
    counts = fit_unigram_model("rare").next_tokens()["count"]
    assert counts.to_dict() == {"<UNK>": 4, "the": 3, "cat": 2}
    assert fit_unigram_model("rare", min_count=3).prob("cat") == pytest.approx(6 / 9)
    assert mark_unknown(TOKENS, "rare") == [word not in ("the", "cat") for word in TOKENS]


def test_keep_rule_counts_both_the_original_and_the_masked_ngram():
    model = NgramModel(2, unknown="keep").fit([["a", "b", "a", "c", "a", "b"]])
    assert get_nonzero_counts(model, ["a"]) == {"b": 2, "c": 1, "<UNK>": 1}
    assert get_nonzero_counts(model, ["<UNK>"]) == {"<UNK>": 1, "a": 2}
    assert get_nonzero_counts(model, ["b"]) == {"a": 1, "</s>": 1}


@pytest.mark.parametrize("rule", ["keep", "replace", "rare"])
@pytest.mark.parametrize("smoothing", [Interpolation([0.5, 0.5]), Katz()], ids=repr)
def test_unknown_word_has_finite_perplexity_with_a_rule(smoothing, rule):
    model = NgramModel(2, smoothing, unknown=rule).fit(TINY_CORPUS)
    assert model.perplexity([["a", "zebra"]]) < math.inf


@pytest.mark.parametrize("end", [True, False])
@pytest.mark.parametrize("rule", [None, "keep", "replace", "rare", "drop"])
def test_every_distribution_sums_to_one(rule, end):
    for seed, smoothing in product(range(4), SMOOTHERS):
        corpus = [*generate_corpus(seed, "aaaabbbcdefghijklm"), ["a"]]
        model = NgramModel(3, smoothing, end=end, unknown=rule).fit(corpus)
        for context in [[], *product(["<s>", "a", "m", "unseen"], repeat=2)]:
            assert model.next_tokens(context).probability.sum() == pytest.approx(1)


def test_dropped_words_and_a_disabled_end_token_are_not_scored():
    model = NgramModel(1, AddK(1), end=False, unknown="drop").fit(TINY_CORPUS)
    assert model.score(["a", "zebra", "b"]).values.tolist() == [["a", 3 / 7], ["b", 2 / 7]]
    with pytest.raises(ValueError, match="token='zebra'"):
        model.prob("zebra")
    with pytest.raises(ValueError, match=r"^sentences .*unknown='drop'"):
        model.perplexity([["zebra"]])


def test_fixed_vocabulary_is_independent_of_the_corpus():
    model = NgramModel(1).fit(TINY_CORPUS, vocabulary=["z", "a"])
    assert model.next_tokens()["count"].to_dict() == {"</s>": 2, "<UNK>": 2, "a": 2, "z": 0}
