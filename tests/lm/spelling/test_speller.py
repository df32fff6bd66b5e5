import pytest

from benchmarks.results import build_spelling_comparison
from nlpcourse import datasets
from nlpcourse.lm import ErrorModel, Speller
from nlpcourse.text import words
from tests.support.ngram_corpora import fit_small_speller


@pytest.mark.slow
@pytest.mark.parametrize("has_fitted_channel", [False, True])
def test_pruning_preserves_the_best_candidate(has_fitted_channel):
    pairs = datasets.load("misspellings")
    errors = ErrorModel().fit(pairs.typed, pairs.intended) if has_fitted_channel else ErrorModel()
    speller = Speller(errors=errors).fit(map(words, datasets.load("sotu").text[-3000:]))
    typed = [word for word in pairs.typed if word not in speller]
    expected = [next(iter(speller.candidates(word).index), word) for word in typed]
    assert len(typed) > 100
    assert speller.suggest(typed) == expected


@pytest.mark.parametrize("sentence", [["cat", "car"], ["car", "cat"]])
def test_ties_are_broken_alphabetically(sentence):
    speller = Speller().fit([sentence])
    assert speller.correct("caz") == speller.candidates("caz").index[0] == "car"


@pytest.mark.parametrize("order", [1, 2])
@pytest.mark.parametrize(
    "text",
    [";", "7", "8", "猫", "狗", "", "isn't b2b", "cta@mta.example", "жук", "z" * 5000],
    ids=lambda text: text[:20],
)
def test_text_without_misspellings_is_unchanged(text, order):
    assert fit_small_speller(order).correct(text) == text


@pytest.mark.parametrize("order", [1, 2])
def test_case_punctuation_and_spacing_are_preserved(order):
    speller, typed = fit_small_speller(order), "Teh  CTA,\n'mta' 猫cafe."
    assert speller.correct(typed, new_word_odds=0) == "The  CAT,\n'mat' 猫café."
    assert speller.correct(typed) == "The  CTA,\n'mat' 猫café."  # CTA may be an acronym


@pytest.mark.parametrize("order", [1, 3])
def test_concatenated_words_are_split(order):
    errors = ErrorModel().fit(["isnt", "abit"], ["isn't", "a bit"])
    speller = Speller(order, errors).fit(map(words, ["we don't do a lot", "a lot of course"]))
    assert speller.correct("Dont do alot ofcourse") == "Don't do a lot of course"
    assert "a lot" in speller.candidates("alot").index
    assert "lot a" not in speller.candidates("lota").index  # the corpus has no such bigram
    (prior_step,) = speller.explain("alot", "a lot").select("prior").steps
    assert prior_step.numbers == "2 / 10"


def test_contraction_stem_is_never_suggested():
    assert Speller().fit([words("it doesn't work")]).correct("it doesnt") == "it doesn't"


def test_dictionary_is_case_insensitive():
    dictionary = Speller().fit([["The", "cat"], ["the"]]).dictionary
    assert list(dictionary.counts.items()) == [("cat", 1), ("the", 2)]


def test_size_limit_keeps_frequent_and_short_words():
    speller = Speller().fit([["cat", "elephant", "elephant", "incomprehensibly"]], room=200)
    assert speller.dictionary.counts.index.tolist() == ["cat", "elephant"]


def test_context_breaks_ties_between_candidates():
    speller = fit_small_speller(order=2)
    assert speller.correct("my caz is red; the caz sat") == "my car is red; the cat sat"
    assert speller.candidates("thn", after=["ever"]).index[0] == "than"


@pytest.mark.parametrize(("weight", "expected"), [(0, "then"), (0.5, "then"), (1, "the")])
def test_weight_interpolates_between_channel_and_prior(weight, expected):
    assert fit_small_speller().candidates("thein", weight=weight).index[0] == expected


@pytest.mark.usefixtures("pseudo_locale")
def test_suggest_candidates_and_explain_agree():
    train, test = datasets.hold_out(datasets.load("misspellings"), every=10)
    speller = Speller(2, ErrorModel().fit(train.typed, train.intended))
    speller.fit([*map(words, datasets.speech("2016-Obama-1")), list(test.intended)])
    for typed, suggestion in zip(test.typed, speller.suggest(test.typed), strict=True):
        table = speller.candidates(typed)
        assert suggestion == next(iter(table.index), typed)
        if len(table):
            assert table.channel[suggestion] == pytest.approx(
                speller.errors.prob(typed, suggestion)
            )
            values = {step.key: step.value for step in speller.explain(typed, suggestion).steps}
            expected = values["prior"] * values["channel"] / (table.prior @ table.channel)
            assert values["posterior"] == pytest.approx(expected)


@pytest.mark.full_size
def test_accuracy_on_toefl_spell():
    comparison = build_spelling_comparison()
    assert comparison.measure_peer() == pytest.approx(0.718, abs=1e-3)
    assert comparison.measure_ours() == pytest.approx(0.832, abs=1e-3)
