"""The BIO constraints on a CRF's labels: a span begins with B-, and continues with I-."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np

from nlpcourse.core.arrays import BoolArray, FloatArray
from nlpcourse.text.tags import OUTSIDE, Span, encode_bio_tags, spans_of


def convert_to_bio(label_lists: list[list[Any]]) -> Iterable[Any]:
    """Concatenate `label_lists`. In IO tags, change each span's first I- to B-, for decoding."""
    span_labels = set(chain.from_iterable(label_lists)) - {OUTSIDE}
    if all(isinstance(label, str) and label.startswith(("B-", "I-")) for label in span_labels):
        label_lists = [encode_bio_tags(spans_of(tags), len(tags)) for tags in label_lists]
    return chain.from_iterable(label_lists)


def build_constraint_scores(labels: list[Any]) -> tuple[FloatArray, FloatArray]:
    """Return scores over `labels`: −∞ where I-x would not follow B-x or I-x, and otherwise 0.

    Returns:
        The scores of the first token, with shape (label_count,), and of the transitions, with
        shape (label_count, label_count).
    """
    start_scores, transition_scores = np.zeros(len(labels)), np.zeros((len(labels), len(labels)))
    for index, label in enumerate(labels):
        is_inside_tag = label == "I" or str(label).startswith(("I-", "I_"))
        if is_inside_tag and (begin_tag := f"B{label[1:]}") in labels:
            start_scores[index] = transition_scores[:, index] = -np.inf
            transition_scores[[index, labels.index(begin_tag)], index] = 0
    return start_scores, transition_scores


def build_span_mask(span: Span, tags: list[Any], labels: list[Any]) -> BoolArray:
    """Return the labels that each token may have if exactly `span` is to be extracted.

    Args:
        span: A token span that `tags` marks.
        tags: The predicted label of each token of the sentence.
        labels: The distinct labels.

    Returns:
        A mask of shape (row_count, label_count), with a row for each token of `span`, and one more
        for the next token if there is one.
    """
    rows = [[label == tag for label in labels] for tag in tags[span.start : span.end]]
    if span.end < len(tags):  # the next token must not continue the span
        last_tag = tags[span.end - 1]
        rows.append([spans_of([last_tag, label])[0].end == 1 for label in labels])
    return np.array(rows)
