"""Multinomial naive Bayes: its two formulas, and the classifier that calls them.

features.py builds the count matrix, and bayes.py estimates the prior.
"""

from copy import copy
from typing import Any

import pandas as pd
from scipy import sparse

from nlpcourse.classify.bayes import GenerativeClassifier, Prior
from nlpcourse.classify.feature_selection import sum_by_class
from nlpcourse.classify.features import Features, check_count_features, resolve_features
from nlpcourse.classify.messages import Message, Messages
from nlpcourse.core.arrays import FloatArray, safe_divide
from nlpcourse.core.i18n import gettext
from nlpcourse.core.validation import check_number
from nlpcourse.lm import AddK
from nlpcourse.lm.perplexities import safe_log


def estimate_likelihoods(counts: FloatArray, alpha: float) -> FloatArray:
    """Return P(w | c) = (count(w, c) + alpha) / (Σ_v count(v, c) + alpha · V).

    Args:
        counts: count(w, c), the total of feature w in class c, with shape (V, class_count).
        alpha: The pseudocount that is added to every count. 1 is Laplace smoothing.

    Returns:
        An array of shape (V, class_count).

    >>> import numpy as np
    >>> estimate_likelihoods(np.array([[3, 1], [0, 1]]), alpha=1).tolist()
    [[0.8, 0.5], [0.2, 0.5]]
    """
    V = len(counts)
    return safe_divide(counts + alpha, counts.sum(axis=0) + alpha * V)


def compute_log_scores(
    log_prior: FloatArray | float, counts: sparse.csr_array, log_likelihoods: FloatArray
) -> FloatArray:
    """Return ln P(c) + Σ_w count(w, message) · ln P(w | c) for each message and class.

    Args:
        log_prior: ln P(c), with shape (class_count,).
        counts: count(w, message), with shape (message_count, V).
        log_likelihoods: ln P(w | c), with shape (V, class_count).

    Returns:
        An array of shape (message_count, class_count).

    >>> import numpy as np
    >>> log_prior, log_likelihoods = np.log([0.5, 0.5]), np.log([[0.8, 0.5], [0.2, 0.5]])
    >>> scores = compute_log_scores(log_prior, sparse.csr_array([[2, 1]]), log_likelihoods)
    >>> np.exp(scores).round(4).tolist()  # 0.5 × 0.8² × 0.2, and 0.5 × 0.5² × 0.5
    [[0.064, 0.0625]]
    """
    scores: FloatArray = log_prior + counts @ log_likelihoods
    return scores


class NaiveBayes(GenerativeClassifier):
    """A Bayes classifier that treats features as independent, with `alpha` added to each count.

    With the default features, a bag of words, it equals `BayesClassifier` at order 1.

    Args:
        alpha: The pseudocount of add-k smoothing. 0 is no smoothing.
        features: The features to count. The default is `Features()`.
        prior: P(c) by label. The default is each class's relative frequency in training.
    """

    def __init__(
        self, alpha: float = 1, features: Features | None = None, prior: Prior | None = None
    ) -> None:
        super().__init__(prior)
        if isinstance(alpha, Features):
            raise TypeError(
                gettext("alpha must be a number, not Features. Write NaiveBayes(features=...).")
            )
        check_number("alpha", alpha)
        self.smoothing = AddK(alpha)
        self.features = resolve_features(features)

    def __str__(self) -> str:
        if self.smoothing.k:
            return gettext("Naive Bayes, add-k smoothing with k = {k:g}", k=self.smoothing.k)
        return gettext("Naive Bayes, no smoothing")

    def _fit(self, messages: Messages, labels: list[Any]) -> None:
        self.features = copy(self.features)
        X = self.features.fit_transform(messages, labels)
        check_count_features(X, self.features)
        y = self._fit_prior(labels, X.shape[0])
        self._likelihoods = estimate_likelihoods(sum_by_class(X, y), float(self.smoothing.k))
        self._log_likelihoods = safe_log(self._likelihoods)

    def _compute_log_joint(self, messages: Messages) -> FloatArray:
        X = self.features.transform(messages)
        return compute_log_scores(self._log_prior, X, self._log_likelihoods)

    @property
    def probabilities(self) -> pd.DataFrame:
        """P(feature | c), with a row per feature and a column per class."""
        classes = self._require_classes()
        return pd.DataFrame(self._likelihoods, self.features.names, classes)

    def log_likelihoods(self, messages: Messages) -> FloatArray:
        """Return ln P(message | c) for `messages`, with shape (message_count, class_count)."""
        X = self.features.transform(messages)
        return compute_log_scores(log_prior=0, counts=X, log_likelihoods=self._log_likelihoods)

    def token_probabilities(self, message: Message) -> pd.DataFrame:
        """Return the factors of P(`message` | c), with a row per feature and a column per class.

        A feature that occurs n times has one row, which holds P(feature | c)ⁿ.
        """
        row = self.features.transform([message])
        names = [
            name
            if count == 1
            else gettext("{feature} ({count:g} times)", feature=name, count=count)
            for name, count in zip(self.features.names[row.indices], row.data, strict=True)
        ]
        factors = self._likelihoods[row.indices] ** row.data[:, None]
        return pd.DataFrame(factors, pd.Index(names, name="token"), self.classes)
