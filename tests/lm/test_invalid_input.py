"""Invalid input raises an error that names the parameter, and leaves a fitted model unchanged."""

import math
from functools import partial

import numpy as np
import pandas as pd
import pytest

from nlpcourse import lm
from nlpcourse.lm import ErrorModel, Interpolation, NgramModel, Segmenter, Speller
from nlpcourse.lm.worked_examples import explain_correction
from tests.support.ngram_corpora import fit_small_speller

SENTENCES = [["the", "cat"], ["a", "cat"]]
MODEL, SPELLER = NgramModel(2).fit(SENTENCES), fit_small_speller(order=2)

# The parameter, a function of it, a valid value, and invalid ones besides those of every case.
NUMERIC_CASES = [
    ("order", NgramModel, 2, [0, 2.5, 21]),
    ("min_count", lambda value: NgramModel(unknown="rare", min_count=value), 3, [0]),
    ("min_count", partial(lm.mark_unknown, ["a"], "rare"), 3, [0]),
    ("k", lm.AddK, 0.5, [math.inf, None]),
    ("k", partial(lm.add_k, [1], [2], 3), 0.5, [math.inf]),
    ("discount", lm.Katz, 0.5, [0, 1]),
    ("threshold", lambda value: lm.Katz(threshold=value), 2, [0]),
    ("alpha", lm.StupidBackoff, 0.5, [0, 2]),
    ("discount", lm.KneserNey, 0.5, [0, 2]),
    ("length", MODEL.generate, 2, [2.5]),
    ("temperature", lambda value: MODEL.generate(temperature=value), 0.5, [math.inf]),
    ("temperature", partial(lm.reheat, [3, 1]), 0.5, [math.inf]),
    ("chance", ErrorModel, 0.5, [0, 1]),
    ("top", ErrorModel().commonest, 2, [2.5]),
    ("room", lambda value: Speller().fit(SENTENCES, value), 100, [0]),
    ("weight", lambda value: SPELLER.candidates("cta", weight=value), 0.5, [2]),
]

TYPE_ERROR_CASES = [
    (lambda: NgramModel(2).fit(["the", "cat"]), "^sentences .*'the'"),
    (lambda: NgramModel(2).fit("the cat"), "^sentences .*'t'"),
    (lambda: NgramModel().fit([["a"], math.nan]), "^sentences .*nan"),
    (lambda: NgramModel().fit(SENTENCES, "ab"), "^vocabulary .*'ab'"),
    (lambda: NgramModel(2, "laplace"), "smoothing='laplace'"),
    (lambda: NgramModel(2, lm.AddK), "smoothing=<class"),
    (lambda: MODEL.perplexity(["the", "cat"]), "^sentences .*'the'"),
    (lambda: MODEL.score("the cat"), "^sentence .*'the cat'"),
    (lambda: MODEL.prob("cat", "the"), "^context .*'the'"),
    (lambda: MODEL.prob(["the", "cat"]), r"token=\['the', 'cat'\]"),
    (lambda: Interpolation(0.5), "lambdas=0.5"),
    (lambda: Interpolation("0.5, 0.5"), "lambdas='0.5, 0.5'"),
    (lambda: Interpolation({0.3, 0.7}), "lambdas={"),
    (lambda: lm.em(SENTENCES), r"model\.evidence"),
    (lambda: lm.exam_frequencies("a b a"), r"^tokens .*'a b a'.*words\(text\)"),
    (lambda: Segmenter().fit(["thecat"]), "'thecat'"),
    (lambda: Segmenter().fit(SENTENCES).segment(["thecat"]), r"^text .*\['thecat'\]"),
    (lambda: lm.segmentation_f1(["研究", "生命"], ["研究生", "命"]), "'研究'"),
    (lambda: Speller().fit(["the", "cat"]), "^sentences .*'the'"),
    (lambda: SPELLER.correct(["cta"]), r"^text .*\['cta'\].*suggest"),
    (lambda: SPELLER.suggest("cta"), "^typed .*'cta'.*correct"),
    (lambda: SPELLER.candidates("cta", before="the"), "^before .*'the'"),
    (lambda: SPELLER.candidates("cta", after="sat"), "^after .*'sat'"),
    (lambda: ErrorModel().fit(["cta"], "cat"), "^intended .*'cat'"),
    (lambda: lm.edit_distance("cat", None), "typed=None"),
]

VALUE_ERROR_CASES = [
    (lambda: NgramModel(2).fit([]), "^sentences "),
    (lambda: NgramModel(2).fit([["a", "<s>"]]), "^sentences .*'<s>'"),
    (lambda: NgramModel(2).fit([["<UNK>"]]), "^sentences .*'<UNK>'"),
    (lambda: NgramModel(2, end=False, unknown="drop").fit([[]]), "unknown='drop'"),
    (lambda: NgramModel(2).prob("a"), r"fit\(sentences\)"),
    (lambda: NgramModel(2, start="first"), "^start .*'pad'.*'first'"),
    (lambda: NgramModel(2, unknown="first"), "^unknown .*'keep'.*'first'"),
    (lambda: NgramModel(2, min_count=5), "min_count=5.*rare"),
    (lambda: NgramModel(2, min_count=0), "^min_count .*not 0"),
    (lambda: MODEL.prob("<s>"), "token='<s>'"),
    (lambda: MODEL.using(order=3), "order=3"),
    (lambda: MODEL.using(lm.StupidBackoff()).perplexity(SENTENCES), "smoothing=StupidBackoff"),
    (lambda: NgramModel(3, Interpolation([0.5, 0.5])).fit(SENTENCES).prob("a"), "order=3"),
    (lambda: Interpolation([0.5, 0.6]), r"lambdas=\(0.5, 0.6\).*1\.1"),
    (lambda: Interpolation([-0.5, 1.5]), r"lambdas=\(-0.5, 1.5\)"),
    (lambda: Interpolation([math.nan, 1]), r"lambdas=\(nan, 1.0\)"),
    (lambda: lm.em(MODEL.evidence(SENTENCES), [0.5, 0.6]), r"start=\(0.5, 0.6\).*1\.1"),
    (lambda: lm.em(MODEL.evidence(SENTENCES), [0, 1]), r"start=\[0.0, 1.0\]"),
    (lambda: lm.em(NgramModel(2, end=False).fit(SENTENCES).evidence([["z"]])), "^evidence "),
    (lambda: lm.perplexity([]), "^probabilities "),
    (lambda: lm.perplexity([50, 25]), r"probabilities=\[50, 25\]"),
    (lambda: lm.perplexity(np.log([0.5])), r"probabilities=array\(\[-0.69"),
    (lambda: lm.perplexity([0.5, math.nan]), r"probabilities=\[0.5, nan\]"),
    (lambda: lm.surprise(["1/2"]), r"probabilities=\['1/2'\]"),
    (lambda: lm.reheat([0, 0], 1), r"weights=\[0, 0\]"),
    (lambda: lm.reheat(np.array([2, -1]), 1), r"weights=array\(\[ 2, -1\]\)"),
    (lambda: lm.mark_unknown(["a"], "first"), "^rule .*'keep'.*'first'"),
    (lambda: Segmenter().fit(SENTENCES).explain(["the cat"]), r"words=\['the cat'\]"),
    (lambda: lm.segmentation_f1(SENTENCES, SENTENCES[:1]), r"len\(found\)=2.*len\(right\)=1"),
    (lambda: lm.segmentation_f1([["ab"]], [["xy"]]), r"\['ab'\].*\['xy'\]"),
    (lambda: Speller().correct("cta"), r"fit\(sentences\)"),
    (lambda: SPELLER.explain("cta", "zebra"), "word='zebra'"),
    (lambda: ErrorModel().fit(["a"], []), r"len\(typed\)=1.*len\(intended\)=0"),
    (lambda: lm.align("a" * 101, "b"), "101.*100"),
    (lambda: explain_correction("caot", "dog", {"dog": 1}), "word='dog'"),
]


@pytest.mark.parametrize(
    ("name", "function", "valid_value", "invalid_values"),
    NUMERIC_CASES,
    ids=[case[0] for case in NUMERIC_CASES],
)
def test_invalid_number_error_names_the_parameter_and_value(
    name, function, valid_value, invalid_values
):
    function(valid_value)
    function(np.array([valid_value])[0])
    for value in [str(valid_value), math.nan, -1, [valid_value], *invalid_values]:
        with pytest.raises(ValueError, match=f"^{name} ") as error:
            function(value)
        assert str(error.value).endswith(f" {value!r}.")


@pytest.mark.parametrize(("function", "pattern"), TYPE_ERROR_CASES)
def test_invalid_type_raises_type_error(function, pattern):
    with pytest.raises(TypeError, match=pattern):
        function()


@pytest.mark.parametrize(("function", "pattern"), VALUE_ERROR_CASES)
def test_invalid_value_raises_value_error(function, pattern):
    with pytest.raises(ValueError, match=pattern):
        function()


@pytest.mark.usefixtures("pseudo_locale")
@pytest.mark.parametrize("function", [case[0] for case in TYPE_ERROR_CASES + VALUE_ERROR_CASES])
def test_error_message_is_translated(function):
    with pytest.raises((TypeError, ValueError), match=r"^⟦.*⟧$"):
        function()


@pytest.mark.parametrize(
    "token", [float("nan"), np.float32("nan"), None, pd.NA, pd.NaT, True, 1.5, b"a"], ids=repr
)
@pytest.mark.parametrize("vocabulary", [None, ["a"]])
def test_fit_rejects_an_unsupported_token_type(token, vocabulary):
    pattern = f"token=.*{type(token).__name__}"
    with pytest.raises(TypeError, match=pattern):
        NgramModel().fit([["a", token]], vocabulary)
    with pytest.raises(TypeError, match=pattern):
        NgramModel().fit([["a"]], ["a", token])


@pytest.mark.parametrize(
    ("model_class", "valid_arguments", "invalid_arguments", "query_model"),
    [
        (NgramModel, [SENTENCES], [[["<s>"]]], lambda model: model.perplexity(SENTENCES)),
        (Segmenter, [SENTENCES], [[[]]], lambda model: model.explain(["cat"])),
        (Speller, [SENTENCES], [[["dog"]], -1], lambda model: model.correct("cta dog")),
        (ErrorModel, [["cta"], ["cat"]], [["z" * 101], ["z"]], ErrorModel.commonest),
        (
            ErrorModel,
            [["cta"], ["cat"]],
            [list(map(chr, range(0x4E00, 0x5000)))] * 2,
            ErrorModel.commonest,
        ),
    ],
)
def test_failed_fit_preserves_the_previous_state(
    model_class, valid_arguments, invalid_arguments, query_model
):
    model = model_class().fit(*valid_arguments)
    expected = repr(query_model(model))
    with pytest.raises(ValueError):
        model.fit(*invalid_arguments)
    assert repr(query_model(model)) == expected
