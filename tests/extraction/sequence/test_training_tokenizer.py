"""Taggers that are trained on tokens other than those of `tokenize`."""

import pytest

from nlpcourse import datasets
from nlpcourse.extraction import CRF, HMMExtractor
from nlpcourse.extraction.evaluation import score_spans
from nlpcourse.extraction.extractor import get_gold_spans


@pytest.mark.parametrize("tagger_class", [CRF, HMMExtractor])
@pytest.mark.parametrize(
    ("tokens", "tags", "text", "expected"),
    [
        ("我们 在 北京 学习", "O O B-x O", "我们在北京学习", "北京"),
        ("starts at 4:30 today", "O O B-x O", "starts at 11:15 today", "11:15"),
        ("在 2 0 2 4 年", "O B-x I-x I-x I-x O", "在2024年", "2024"),
    ],
)
def test_extract_uses_training_tokenisation(tagger_class, tokens, tags, text, expected):
    tagger = tagger_class().fit([tokens.split()] * 5, [tags.split()] * 5)
    assert tagger.extract(text).value.tolist() == [expected]


@pytest.mark.full_size
def test_hmm_trained_on_chinese_words_extracts_from_raw_text():
    train, held_out = datasets.hold_out(datasets.parts(datasets.load("uner-zh"))[0])
    extractor = HMMExtractor().fit(train.words, train.tags)
    raw_f1 = score_spans(get_gold_spans(held_out), extractor.spans(held_out.text)).f1["all"]
    assert raw_f1 > 0.85 * extractor.score(held_out).f1["all"]
