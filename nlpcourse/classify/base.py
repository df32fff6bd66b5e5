"""The base class of all classifiers: score each class, and predict the argmax."""

from copy import copy
from typing import Any, Self

import pandas as pd
from scipy.special import softmax

from nlpcourse.classify.messages import Labels, Messages, check_row_order, to_label_list
from nlpcourse.core.arrays import FloatArray
from nlpcourse.core.i18n import gettext


class Classifier:
    """A text classifier. A subclass implements `_fit` and `scores`."""

    _classes: pd.Index | None = None

    @property
    def classes(self) -> pd.Index:
        """The distinct training labels, in sorted order."""
        return self._require_classes()

    def fit(self, messages: Messages, labels: Labels) -> Self:
        """Train on `messages` and `labels`, and return the classifier. A failure changes nothing.

        Args:
            messages: Texts, or a table or dicts with a `text` and any metadata.
            labels: The class of each message, paired by position.
        """
        check_row_order(messages=messages, labels=labels)
        fitted = copy(self)
        fitted._fit(messages, to_label_list(labels))
        self.__dict__ = fitted.__dict__
        return self

    def scores(self, messages: Messages) -> FloatArray:
        """Return ln P(class | message) for `messages`, plus any constant in each row.

        Returns:
            An array of shape (message_count, class_count).
        """
        raise NotImplementedError

    def predict(self, messages: Messages) -> list[Any]:
        """Return the most probable class of each of `messages`. A tie goes to the first class."""
        classes = self.classes.tolist()
        return [classes[index] for index in self.scores(messages).argmax(axis=1)]

    def predict_proba(self, messages: Messages) -> pd.DataFrame:
        """Return P(class | message), with a row for each of `messages` and a column per class."""
        classes = self.classes
        index = messages.index if isinstance(messages, pd.Series | pd.DataFrame) else None
        return pd.DataFrame(softmax(self.scores(messages), axis=1), index, classes)

    def _fit(self, messages: Messages, labels: list[Any]) -> None:
        """Set `_classes` and the parameters. `self` is a shallow copy: rebind, never mutate."""
        raise NotImplementedError

    def _require_classes(self) -> pd.Index:
        if self._classes is None:
            raise ValueError(
                gettext("The classifier is not fitted. Call fit(messages, labels) first.")
            )
        return self._classes
