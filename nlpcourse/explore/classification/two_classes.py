"""What the explorers of lesson 4.1 share: a pair of classes, and a log-odds scale between them."""

from typing import NamedTuple

import pandas as pd
from scipy.special import expit

from nlpcourse.classify.messages import check_class
from nlpcourse.core.i18n import gettext
from nlpcourse.explore.inputs.labelled_texts import check_two_labels
from nlpcourse.ui import svg

# The odds roughly triple from one to the next, since most posteriors lie close to 0 or 1.
THRESHOLDS = [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.25, 0.5]
THRESHOLDS += [0.75, 0.9, 0.97, 0.99, 0.997, 0.999, 0.9997, 0.9999]
PROBABILITY_TICKS = THRESHOLDS[::2]
MAX_LABEL_WIDTH_PIXELS = 70


class ClassPair(NamedTuple):
    """The labels of the `negative` and the `positive` class."""

    negative: str
    positive: str


def get_class_pair(table: pd.DataFrame, positive: object) -> ClassPair:
    """Return the two labels of `table`. If `positive` is None, it is the later in sorted order."""
    check_two_labels(table)
    labels = sorted(set(table.label))
    if positive is not None:
        check_class(str(positive), labels, parameter_name="positive")
    return ClassPair(*sorted(labels, key=lambda label: label == str(positive)))


def shorten_label(label: str) -> str:
    """Truncate the class `label` to `MAX_LABEL_WIDTH_PIXELS`."""
    return svg.shorten(label, MAX_LABEL_WIDTH_PIXELS)


def format_posterior_name(label: str) -> str:
    """Return the notation for the posterior of the class `label`."""
    return gettext("P({label} | message)", label=shorten_label(label))


def format_probability(log_odds: float) -> str:
    """Format the probability that has these `log_odds`, never rounding it to 0 or 1."""
    probability = expit(log_odds)
    if probability < PROBABILITY_TICKS[0]:
        return gettext("under {limit}", limit=PROBABILITY_TICKS[0])
    if probability > PROBABILITY_TICKS[-1]:
        return gettext("over {limit}", limit=PROBABILITY_TICKS[-1])
    return f"{probability:.4f}"
