"""Precision, recall and F1 over whole spans.

A predicted span with one incorrect boundary is both a false positive and a false negative.
"""

from collections import Counter
from collections.abc import Iterable

import pandas as pd

from nlpcourse.core.result_counts import ResultCounts
from nlpcourse.extraction.sequence.batch import Batch, Sentences
from nlpcourse.text.tags import Span, spans_of

ALL_ATTRIBUTES = "all"  # the row of the micro average
_COLUMNS = ["precision", "recall", "f1", "found", "wrong", "missed"]

SpansByText = Iterable[Iterable[Span]]


def span_scores(true_tags: Sentences, predicted_tags: Sentences) -> pd.DataFrame:
    """Return span precision, recall and F1 for each attribute, and their micro average, `all`.

    Args:
        true_tags: The gold BIO tags of each sentence.
        predicted_tags: The predicted BIO tags of each sentence.
    """
    gold, predicted = Batch(true_tags, "true_tags"), Batch(predicted_tags, "predicted_tags")
    gold.check_aligned(predicted)
    return score_spans(map(spans_of, gold.sentences), map(spans_of, predicted.sentences))


def score_spans(gold_spans: SpansByText, predicted_spans: SpansByText) -> pd.DataFrame:
    """Return the table of `span_scores` from each text's `gold_spans` and `predicted_spans`."""
    counts_by_attribute = count_spans(gold_spans, predicted_spans)
    attribute_counts = counts_by_attribute.values()
    total_counts = ResultCounts(
        sum(counts.found for counts in attribute_counts),
        sum(counts.wrong for counts in attribute_counts),
        sum(counts.missed for counts in attribute_counts),
    )
    rows = [
        [getattr(counts, column) for column in _COLUMNS]
        for counts in (*attribute_counts, total_counts)
    ]
    return pd.DataFrame(rows, [*counts_by_attribute, ALL_ATTRIBUTES], _COLUMNS)


def count_spans(gold_spans: SpansByText, predicted_spans: SpansByText) -> dict[str, ResultCounts]:
    """Return each attribute's counts from each text's `gold_spans` and `predicted_spans`."""
    gold, predicted = _collect_span_keys(gold_spans), _collect_span_keys(predicted_spans)
    true_positives = Counter(key[0] for key in gold & predicted)
    false_positives = Counter(key[0] for key in predicted - gold)
    false_negatives = Counter(key[0] for key in gold - predicted)
    return {
        attribute: ResultCounts(
            true_positives[attribute], false_positives[attribute], false_negatives[attribute]
        )
        for attribute in sorted(true_positives | false_positives | false_negatives)
    }


def _collect_span_keys(spans_by_text: SpansByText) -> set[tuple[str, int, int, int]]:
    return {
        (span.attribute, text_index, span.start, span.end)
        for text_index, spans in enumerate(spans_by_text)
        for span in spans
    }
