"""An invalid argument raises an error that names the parameter and its value."""

import math
import re

import numpy as np
import pandas as pd
import pytest

from nlpcourse import datasets
from nlpcourse.extraction import (
    CRF,
    HMM,
    SEMINAR_TEMPLATES,
    Feature,
    HMMExtractor,
    Priorities,
    Template,
    TemplateExtractor,
    add_noise,
    drop_near_duplicates,
    span_scores,
)
from nlpcourse.extraction.crf.example_features import first_name
from tests.support.extraction_examples import (
    EMISSIONS,
    START,
    TRAIN,
    TRANSITIONS,
    train_default_crf,
    train_default_hmm_extractor,
)

SENTENCES, TAGS = [["the", "cat"], ["a", "cat"]], [["O", "B-pet"], ["O", "B-pet"]]
TAGGED = datasets.tagged(["the <pet>cat</pet>"])
EXAMPLE_HMM = HMM(START, TRANSITIONS, EMISSIONS)

# For each parameter: a function that passes it, a valid value, and further invalid values.
NUMERIC_PARAMETERS = {
    "penalty": (lambda value: CRF(penalty=value), 0.5, [0]),
    "iterations": (lambda value: CRF(iterations=value), 2, [0]),
    "top": (lambda value: train_default_crf().heaviest(top=value), 2, [2.5]),
    "k": (lambda value: HMM.from_labelled(SENTENCES, TAGS, k=value), 0.5, [math.inf]),
    "steps": (lambda value: EXAMPLE_HMM.baum_welch([[0, 1]], value), 2, [2.5]),
    "length": (EXAMPLE_HMM.sample, 2, [2.5, 10**7]),
    "prefix": (HMMExtractor, 2, [0, 2.5, 11]),
    "postfix": (lambda value: HMMExtractor(postfix=value), 2, [0, 2.5, 11]),
    "rate": (lambda value: add_noise(TAGGED, value), 0.5, [10]),
    "threshold": (lambda value: drop_near_duplicates(TAGGED, TAGGED, value), 0.5, [2]),
}

INVALID_TYPES = [
    (lambda: EXAMPLE_HMM.viterbi("0 1 0"), r"words.*'0 1 0'.*tokenize\(text\)"),
    (lambda: HMMExtractor().fit(["Dr", "Li"], ["B-x", "I-x"]), "sentences.*'Dr'"),
    (lambda: CRF().fit(TRAIN.text, TRAIN.tags), r"sentences.*tokenize\(text\)"),
    (lambda: CRF().fit(TRAIN, TRAIN.tags), r"sentences.*DataFrame.*table\.words"),
    (lambda: CRF().fit(SENTENCES, TAGS, watch=TRAIN), r"watch=\(table\.words"),
    (lambda: CRF().fit([["a", 7]], [["A", "B"]]), "sentences.* 7"),
    (lambda: CRF([Feature(str.split)]).fit([["a", "b"]], [[0, 1]]), "split.*list.*token='a'"),
    (lambda: CRF().fit([["a", "b"]], [[0, 1]]).extract("a"), "tag=[01]"),
    (lambda: CRF(["word"]), "features.*'word'"),
    (lambda: CRF.from_weights(["S", "O"], [1.5]), r"weights.*dict.*\[1\.5\]"),
    (lambda: SEMINAR_TEMPLATES.spans("one text"), r"texts.*str.*\[text\]"),
    (lambda: SEMINAR_TEMPLATES.extract(None), "text.*None"),
    (lambda: drop_near_duplicates(TAGGED, TAGGED[["text"]]), r"train.*columns=\['text'\]"),
    (lambda: Template(postfix=5), "postfix.* 5"),
    (lambda: Priorities("a"), "templates.*'a'"),
    (lambda: TemplateExtractor({"x": "a"}), "templates.*{'x': 'a'}"),
]

INVALID_VALUES = [
    (lambda: CRF().predict([["a"]]), r"CRF.*fit\(sentences, labels\)"),
    (lambda: HMMExtractor().models, r"HMMExtractor.*fit\(sentences, labels\)"),
    (lambda: CRF().fit([], []), "sentences.* 0 "),
    (lambda: CRF().fit([["a"]], [["O"]]), r"labels.* 2 .* 100 .* 1\."),
    (lambda: CRF().fit([["a", "b"]], [["O"]]), " 2 .*sentences.* 1 .*labels"),
    (lambda: CRF().fit(SENTENCES, TAGS[:1]), r"len\(sentences\)=2.*len\(labels\)=1"),
    (lambda: CRF().fit(SENTENCES, [["O", math.nan], ["O", "x"]]), "labels.*nan"),
    (lambda: CRF([first_name]).fit([["a"] * 3000], [list(range(100)) * 30]), "token_count=3,000"),
    (lambda: CRF([lambda *_: math.inf]).fit(SENTENCES, TAGS), r"<lambda>.* inf\."),
    (lambda: CRF([Feature(int)]).fit(SENTENCES, TAGS), "int.*token='the'"),
    (lambda: CRF.from_weights([], {first_name: 1}), r"len\(labels\).* 0"),
    (lambda: CRF.from_weights(["S"], {first_name: math.nan}), "weights=.*nan"),
    (lambda: train_default_crf().labellings(["a"] * 5), r"len\(words\)=5.*9\^5"),
    (lambda: train_default_crf().explain(["a"], ["speaker"]), r"labels\[0\].*'speaker'"),
    (lambda: train_default_crf().heaviest("speaker"), "label.*'speaker'"),
    (lambda: HMM.from_labelled(SENTENCES, [["O", None], ["O", "x"]]), "labels.*None"),
    (lambda: HMM.from_labelled(SENTENCES, TAGS, unknown="word"), "unknown.*'word'"),
    (lambda: HMM.from_labelled(SENTENCES, TAGS, allowed=pd.DataFrame({"O": []})), "'B-pet'"),
    (lambda: EXAMPLE_HMM.log_prob([0, 1], [0]), r"len\(words\)=2.*len\(path\)=1"),
    (lambda: EXAMPLE_HMM.log_prob([0, 1], [0, 7]), r"path\[1\].* 7"),
    (lambda: EXAMPLE_HMM.explain([0] * 401), "words.*401.*400"),
    (lambda: HMMExtractor(unknown=None), "unknown.*None"),
    (lambda: HMMExtractor().fit(TRAIN.tags, TRAIN.words), "labels.* 500.*sentences"),
    (lambda: HMMExtractor().fit([["a"]], [["O"]]), "labels.*'O'"),
    (lambda: train_default_hmm_extractor().paths(SENTENCES, "pet"), "attribute.*'pet'"),
    (lambda: span_scores([["O", "O"]], [["O"]]), " 2 .*true_tags.* 1 .*predicted_tags"),
    (lambda: SEMINAR_TEMPLATES.score(TAGGED.assign(tags=[["O"]])), r" 2 .* 1 .*tagged\.tags"),
    (lambda: SEMINAR_TEMPLATES.score(TAGGED.assign(text="the dog")), "word='cat'.*'the dog'"),
    (lambda: add_noise(TAGGED[:0], 0.1), "tagged.* 0 "),
    (lambda: Template(target="a", choose="best"), "choose.*'best'"),
    (lambda: Template(target="a", choose=lambda values: "b").extract("a"), "choose.*'b'"),
]


@pytest.mark.parametrize("parameter_name", NUMERIC_PARAMETERS)
def test_invalid_number_is_rejected(parameter_name):
    function, valid_value, invalid_values = NUMERIC_PARAMETERS[parameter_name]
    function(valid_value)
    function(np.array([valid_value])[0])
    for value in [str(valid_value), math.nan, -1, [valid_value], *invalid_values]:
        with pytest.raises(ValueError, match=rf"^{parameter_name} .* {re.escape(repr(value))}\.$"):
            function(value)


@pytest.mark.parametrize(
    ("error_type", "function", "message"),
    [
        *(pytest.param(TypeError, *case, id=case[1]) for case in INVALID_TYPES),
        *(pytest.param(ValueError, *case, id=case[1]) for case in INVALID_VALUES),
    ],
)
def test_invalid_argument_raises_translated_error(error_type, function, message, pseudo_locale):
    with pytest.raises(error_type, match=f"^⟦.*{message}"):
        function()
