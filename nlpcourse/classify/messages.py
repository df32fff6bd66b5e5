"""Validation and conversion of a classifier's input: messages, and a label for each."""

import math
from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from nlpcourse.core.arrays import IntArray
from nlpcourse.core.i18n import gettext

Message = str | Mapping[Any, Any] | pd.Series  # a text, or a record with the key "text"
Messages = Iterable[Message] | pd.DataFrame
Labels = Iterable[Hashable]

MAX_QUOTED_LABELS = 6  # in an error message
_NULL_CODE = -1  # what pandas.factorize assigns to None and NaN


def to_message_list(messages: Messages) -> list[Any]:
    """Return `messages` as a list of texts or records. A table becomes a dict for each row."""
    is_table_row = isinstance(messages, pd.Series) and "text" in messages.index
    if isinstance(messages, str | Mapping) or is_table_row:
        raise TypeError(
            gettext(
                "messages must be a list of messages, not one message of type {type_name}. "
                "Put a single message in brackets: [message].",
                type_name=type(messages).__name__,
            )
        )
    if isinstance(messages, set):
        raise TypeError(
            gettext("messages is a set, which has no order to pair with labels. Pass a list.")
        )
    if isinstance(messages, pd.DataFrame):
        return messages.to_dict("records")
    return messages.tolist() if isinstance(messages, pd.Series) else list(messages)


def get_texts(messages: Messages) -> list[str]:
    """Return the text of each of `messages`, without any metadata."""
    if isinstance(messages, pd.DataFrame) and "text" in messages:
        messages = messages["text"]
    return [
        message if isinstance(message, str) else _get_record_text(message, index)
        for index, message in enumerate(to_message_list(messages))
    ]


def _get_record_text(message: object, index: int) -> str:
    text = message
    if isinstance(message, Mapping | pd.Series):
        if "text" not in message:
            raise ValueError(
                gettext(
                    'messages[{index}] has the keys {keys}, but no "text". '
                    'Name the column or key that holds the message "text".',
                    index=index,
                    keys=list(message.keys()),
                )
            )
        text = message["text"]
    if not isinstance(text, str):
        raise TypeError(
            gettext(
                "The text of messages[{index}] must be a string, not {value!r:.40} of type "
                "{type_name}. Drop missing values, and convert others to strings.",
                index=index,
                value=text,
                type_name=type(text).__name__,
            )
        )
    return text


def to_label_list(labels: Labels, parameter_name: str = "labels") -> list[Hashable]:
    """Return `labels` as a flat list. An error message calls the argument `parameter_name`."""
    if not isinstance(labels, str | set | Mapping | pd.DataFrame):
        label_list = labels.tolist() if isinstance(labels, pd.Series) else list(labels)
        is_nested = bool(label_list) and not isinstance(label_list[0], Hashable)
        if not is_nested:
            return label_list
    raise TypeError(
        gettext(
            "{name} must be a flat list of labels, not {value!r:.40} of type {type_name}. "
            "Pass one label for each message, such as the column table.label.",
            name=parameter_name,
            value=labels,
            type_name=type(labels).__name__,
        )
    )


def check_row_order(**arguments: object) -> None:
    """Raise `ValueError` if the two `arguments` have the same pandas index in different orders.

    Rows are paired by position, so such arguments would be paired wrongly.
    """
    (first_name, first), (second_name, second) = arguments.items()
    pandas_types = (pd.Series, pd.DataFrame)
    if not (isinstance(first, pandas_types) and isinstance(second, pandas_types)):
        return
    if not first.index.equals(second.index) and set(first.index) == set(second.index):
        raise ValueError(
            gettext(
                "{first_name} and {second_name} have the same rows in different orders. "
                "Call sort_index() on both.",
                first_name=first_name,
                second_name=second_name,
            )
        )


def check_class(
    label: Hashable, classes: Collection[Hashable], parameter_name: str = "label"
) -> None:
    """Require `label`, the value of the parameter `parameter_name`, to be one of `classes`.

    Unlike `check_choice`, this accepts `np.int64(1)` for the class 1.
    """
    if label not in classes:
        raise ValueError(
            gettext(
                "There is no class {name}={label!r}. Pass one of {classes}.",
                name=parameter_name,
                label=label,
                classes=list(classes),
            )
        )


def is_missing_label(label: Any) -> bool:
    """Return whether `label` is None, NaN, another pandas missing value, infinite or blank."""
    if isinstance(label, str):
        return not label.strip()
    return bool(pd.isna(label)) or (isinstance(label, float) and math.isinf(label))


def has_mixed_types(labels: Labels) -> bool:
    """Return whether `labels` has both strings and other values, such as "1" and 1."""
    return len({isinstance(label, str) for label in labels}) > 1


def encode_labels(labels: Labels, message_count: int) -> tuple[IntArray, pd.Index]:
    """Validate the training `labels` of `message_count` messages, and encode them as integers.

    Returns:
        `(y, classes)`, where `classes` holds the distinct labels in sorted order, and `y`, of
        shape (message_count,), holds each label's index in `classes`.
    """
    y, classes = pd.factorize(pd.Series(to_label_list(labels), dtype=object), sort=True)
    if len(y) != message_count:
        raise ValueError(
            gettext(
                "len(messages)={message_count:,} but len(labels)={label_count:,}. "
                "Pass one label for each message.",
                message_count=message_count,
                label_count=len(y),
            )
        )
    missing_codes = [code for code, label in enumerate(classes) if is_missing_label(label)]
    is_missing = np.isin(y, [_NULL_CODE, *missing_codes])
    if is_missing.any():
        raise ValueError(
            gettext(
                "labels[{index}] is missing, blank or infinite (rows with no label: "
                "{missing_count:,} of {message_count:,}). Label those rows, or drop them.",
                index=is_missing.argmax(),
                missing_count=is_missing.sum(),
                message_count=message_count,
            )
        )
    if len(classes) < 2:
        raise ValueError(
            gettext(
                "Training needs at least two classes, but labels has only {classes}. "
                "Add texts with another label.",
                classes=list(classes),
            )
        )
    if has_mixed_types(classes):
        raise ValueError(
            gettext(
                "labels mixes strings with other types: {classes}. Convert them to one type.",
                classes=list(classes[:MAX_QUOTED_LABELS]),
            )
        )
    return y, pd.Index(list(classes), name="class")
