"""`Speller.correct` keeps an unknown word that is more probably new than misspelled."""

import numpy as np
import pytest

from benchmarks.spelling import measure_change_rate, measure_correction_rate, split_toefl_essays
from nlpcourse import datasets
from nlpcourse.lm import ErrorModel, Speller
from nlpcourse.lm.spelling.new_words import NewWordModel
from nlpcourse.text import words


@pytest.fixture(scope="module")
def spellers():
    sentences = list(map(words, datasets.load("sotu").text))
    pairs, _ = datasets.hold_out(datasets.load("misspellings"), every=2)
    errors = ErrorModel().fit(pairs.typed, pairs.intended)
    flat_spellers = {order: Speller(order).fit(sentences) for order in (1, 2)}
    return {
        **{("flat", order): speller for order, speller in flat_spellers.items()},
        **{("fitted", order): speller.using(errors) for order, speller in flat_spellers.items()},
    }


@pytest.fixture(params=[("flat", 1), ("flat", 2), ("fitted", 1), ("fitted", 2)], ids=str)
def speller(request, spellers):
    return spellers[request.param]


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "My cat likes sushi. A GPU, a PDF and an iPhone",
        "Two PDFs, a USB drive and an AMD chip run PyTorch",
        "We met Dave and Ishmael at the panda house",
        "我的GPU很快",
    ],
)
def test_new_words_names_and_acronyms_are_kept(speller, text):
    assert speller.correct(text) == text


@pytest.mark.slow
def test_misspellings_are_corrected(speller):
    typed = "Thier goverment had a godo yeer, wth seperate plans for Amercia."
    expected = "Their government had a good year, with separate plans for America."
    assert speller.correct(typed) == expected


@pytest.mark.slow
def test_zero_odds_always_take_a_candidate_and_high_odds_never_do(spellers):
    speller = spellers["flat", 1]
    assert speller.correct("sushi GPU", new_word_odds=0) == "such YOU"
    assert speller.correct("yeer", new_word_odds=1e9) == "yeer"
    with pytest.raises(ValueError, match="new_word_odds"):
        speller.correct("yeer", new_word_odds=-1)


@pytest.mark.slow
def test_suggest_and_candidates_rank_only_dictionary_words(spellers):
    speller = spellers["flat", 1]
    assert speller.suggest(["sushi"]) == [speller.candidates("sushi").index[0]] == ["such"]


def test_context_does_not_cross_a_sentence_boundary():
    speller = Speller(2).fit([["the", "cat", "sat"], ["my", "car"], ["car"], ["car"]])
    assert speller.correct("the caz") == "the cat"
    assert speller.correct("the. caz") == "the. car"


def test_letter_model_matches_a_manual_add_one_calculation():
    token_type_count = 26 + 2  # with </s> and <UNK>
    seen_p, unseen_p = 2 / (1 + token_type_count), 1 / (1 + token_type_count)
    log_probs = NewWordModel(["ab"]).compute_log_probabilities(["ab", "b"])
    assert np.exp(log_probs) == pytest.approx([seen_p**3, unseen_p / token_type_count])


@pytest.mark.full_size
def test_at_most_one_percent_of_a_novel_changes(spellers):
    for title, paragraphs in datasets.load("books-en").groupby("book"):
        assert measure_change_rate(spellers["flat", 1], paragraphs.text) <= 0.01, title


@pytest.mark.full_size
def test_most_real_misspellings_are_corrected(spellers):
    development, test = split_toefl_essays()
    speller = spellers["flat", 1].using(ErrorModel().fit(development.typed, development.intended))
    assert (test.intended == speller.suggest(test.typed)).mean() >= 0.8
    assert measure_correction_rate(speller, test) == pytest.approx(0.75, abs=0.01)
