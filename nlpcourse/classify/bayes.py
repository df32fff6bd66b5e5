"""Bayes' rule: predict the class c that maximises P(c) · P(message | c).

naive_bayes.py and ngram_bayes.py each supply a model of P(message | c).
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from nlpcourse.classify.base import Classifier
from nlpcourse.classify.messages import Labels, Message, Messages, check_class, encode_labels
from nlpcourse.classify.working import explain_bayes_rule
from nlpcourse.core.arrays import FloatArray, IntArray
from nlpcourse.core.i18n import gettext
from nlpcourse.lm.perplexities import safe_log
from nlpcourse.working import Working

Prior = Mapping[Any, float]
PRIOR_SUM_TOLERANCE = 1e-6


class GenerativeClassifier(Classifier):
    """A classifier that applies Bayes' rule to a subclass's likelihood P(message | c).

    Args:
        prior: P(c) by label. The default is each class's relative frequency in training.
    """

    def __init__(self, prior: Prior | None) -> None:
        self._fixed_prior = prior

    def log_likelihoods(self, messages: Messages) -> FloatArray:
        """Return ln P(message | c) for `messages`, with shape (message_count, class_count)."""
        raise NotImplementedError

    def token_probabilities(self, message: Message) -> pd.DataFrame:
        """Return the factors of P(`message` | c), with a row per token and a column per class."""
        raise NotImplementedError

    def scores(self, messages: Messages) -> FloatArray:
        """Return ln P(c) + ln P(message | c) for `messages`: shape (message_count, class_count).

        A message with probability 0 in every class is no evidence, so it scores ln P(c) alone.
        """
        self._require_classes()
        scores = self._compute_log_joint(messages)
        is_impossible = np.isneginf(scores).all(axis=1)
        if is_impossible.any():
            scores[is_impossible] = self._log_prior
        return scores

    def explain(self, message: Message, label: Any = None) -> Working:
        """Return the calculation of P(`label` | `message`), by default for the predicted class.

        Each class has steps with the keys "prior:LABEL" and "score:LABEL". The last step has the
        key "posterior:LABEL".
        """
        posteriors = self.predict_proba([message]).iloc[0]
        if label is None:
            label = self.classes.tolist()[posteriors.argmax()]
        check_class(label, self.classes)
        return explain_bayes_rule(
            title=str(self),
            label=label,
            prior=self.prior,
            class_counts=self._class_counts if self._fixed_prior is None else None,
            factors=self.token_probabilities(message),
            log_joint=self._compute_log_joint([message])[0],
            posterior=posteriors.loc[label],
        )

    @property
    def _log_prior(self) -> FloatArray:
        return safe_log(np.asarray(self.prior, dtype=np.float64))

    def _compute_log_joint(self, messages: Messages) -> FloatArray:
        return self._log_prior + self.log_likelihoods(messages)

    def _fit_prior(self, labels: Labels, message_count: int) -> IntArray:
        """Set the classes and their prior. Return the class index of each message."""
        y, self._classes = encode_labels(labels, message_count)
        self._class_counts = np.bincount(y)
        if self._fixed_prior is None:
            self.prior = pd.Series(self._class_counts / len(y), self._classes, name="prior")
        else:
            self.prior = validate_prior(self._fixed_prior, self._classes)
        return y


def validate_prior(prior: Prior, classes: pd.Index) -> pd.Series:
    """Require `prior` to be a distribution over `classes`, and return it in their order."""
    if not hasattr(prior, "keys") or set(prior.keys()) != set(classes):
        raise ValueError(
            gettext(
                "prior={prior!r:.80} does not match the classes. "
                "Pass a dict with a probability for each of {classes}.",
                prior=prior,
                classes=list(classes),
            )
        )
    probabilities = pd.Series([prior[label] for label in classes], classes, float, "prior")
    is_normalised = math.isclose(probabilities.sum(), 1, abs_tol=PRIOR_SUM_TOLERANCE)
    if not (is_normalised and (probabilities >= 0).all()):
        raise ValueError(
            gettext(
                "prior={prior} is not a distribution. Pass probabilities that sum to 1.",
                prior=dict(prior),
            )
        )
    return probabilities
