"""Precision, recall and F1 over spans."""

import random

import pytest
from seqeval.metrics import classification_report

from nlpcourse.extraction import span_scores, spans_of


@pytest.mark.parametrize("seed", range(20))
def test_span_scores_match_seqeval(seed):
    rng, prefixes = random.Random(seed), "BIES" if seed % 2 else "BI"
    tag_set = ["O", "O", *(f"{prefix}-{name}" for prefix in prefixes for name in ("x", "y-z"))]
    gold_tags = [rng.choices(tag_set, k=rng.randrange(12)) for _ in range(15)]
    predicted_tags = [
        [rng.choice([tag, tag, rng.choice(tag_set)]) for tag in tags] for tags in gold_tags
    ]
    report = classification_report(gold_tags, predicted_tags, output_dict=True, zero_division=0)
    scores = span_scores(gold_tags, predicted_tags).rename({"all": "micro avg"})
    assert len(scores) == 3
    for name, row in scores.iterrows():
        actual = [row.precision, row.recall, row.f1, row.found + row.missed]
        expected = [report[name][key] for key in ("precision", "recall", "f1-score", "support")]
        assert actual == pytest.approx(expected)


def test_partial_span_is_false_positive_and_false_negative():
    scores = span_scores([["B-x", "I-x", "O"]], [["B-x", "O", "O"]])
    assert scores.loc["all"].tolist() == [0, 0, 0, 0, 1, 1]


@pytest.mark.parametrize("suffix", ["", "_PER"])
def test_bare_tags_and_underscores_mark_whole_spans(suffix):
    gold_tags, predicted_tags = (
        [[prefix if prefix == "O" else prefix + suffix for prefix in prefixes]]
        for prefixes in ("BIOBI", "BIOBO")
    )
    assert span_scores(gold_tags, predicted_tags).f1["all"] == 0.5


@pytest.mark.parametrize("tag", ["E", "b-per", "PER-B"])
def test_malformed_tag_is_rejected(tag):
    with pytest.raises(ValueError, match=f"tag={tag!r}.*B-word"):
        spans_of([tag])
