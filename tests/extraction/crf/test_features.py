import re

from nlpcourse.extraction import CRF, FEATURES, Feature, tokenize
from nlpcourse.extraction.crf.default_features import word
from nlpcourse.extraction.crf.features import build_feature_matrix
from nlpcourse.extraction.sequence.batch import Batch
from nlpcourse.text import Vocabulary


def test_feature_may_return_regex_match():
    crf = CRF([Feature(word, 9), Feature(lambda token: re.match("[A-Z]", token))])
    crf.fit([["Li"], ["Wu"], ["a"], ["b"], ["c"]], [["x"]] * 2 + [["O"]] * 3)
    assert crf.predict([["Zhang"], ["z"]]) == [["x"], ["O"]]


def test_default_features_activate_expected_columns():
    batch, columns = Batch([["x"], tokenize("Who: Mei Lin\nLin said")]), Vocabulary()
    X = build_feature_matrix(batch, FEATURES, columns, extend_vocabulary=True)
    assert (batch.tokens[1], batch.tokens[6]) == ("Who", "Lin")
    assert {"word[-1]=\n", "shape[mention]=<none>"} <= set(columns.tokens(X[[1]].indices))
    assert {
        "word=lin",
        "word[+1]=said",
        "word[+2]=\n",
        "shape=Xx & shape[+1]=x",
        "word[mention.line_start]=who",
        "word[mention.name_start-1]=:",
    } <= set(columns.tokens(X[[6]].indices))


def test_features_with_same_name_have_separate_weights():
    features = [Feature(lambda token: token == "a"), Feature(lambda token: token == "b")]
    sentences, labels = [["a"], ["b"]], [["A"], ["B"]]
    assert CRF(features).fit(sentences, labels).predict(sentences) == labels
