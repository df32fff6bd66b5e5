"""The input of the classification explorers: texts with labels."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from nlpcourse import datasets
from nlpcourse.classify.messages import encode_labels, get_texts
from nlpcourse.core.i18n import gettext
from nlpcourse.text import words

# A table with `text` and `label` columns, or each label's texts: a list, or one on each line.
LabelledTexts = pd.DataFrame | Mapping[Any, str | Iterable[str]]
MAX_LISTED_LABEL_COUNT = 8
MAX_FOLD_COUNT = 5


def to_labelled_table(
    data: LabelledTexts, label: str = "label", parameter_name: str = "data"
) -> pd.DataFrame:
    """Convert `data` to a table with `text`, a string `label`, and any metadata columns.

    Args:
        data: A table, or a mapping from each label to its texts.
        label: The column to take the labels from, if `data` has it. Otherwise "label" is used.
        parameter_name: The caller's name for `data`, for error messages.
    """
    if isinstance(data, Mapping):
        rows = [(text, name) for name, texts in data.items() for text in _split_texts(texts)]
        data = pd.DataFrame(rows, columns=["text", "label"])
    if not isinstance(data, pd.DataFrame):
        raise TypeError(
            gettext(
                "{name} has the type {type_name}. "
                "Pass a table with text and label columns, or a dict of texts by label.",
                name=parameter_name,
                type_name=type(data).__name__,
            )
        )
    label_column = label if label in data else "label"
    if "text" not in data or label_column not in data:
        raise ValueError(
            gettext(
                "{name} has the columns {columns}. Pass a table with text and label columns.",
                name=parameter_name,
                columns=list(data.columns),
            )
        )
    encode_labels(data[label_column], len(get_texts(data)))  # rejects missing values and one class
    return data.assign(label=data[label_column].astype(str)).reset_index(drop=True)


def _split_texts(texts: str | Iterable[str]) -> Iterable[str]:
    return filter(str.strip, texts.splitlines()) if isinstance(texts, str) else texts


def check_two_labels(table: pd.DataFrame) -> None:
    """Require two labels in `table`, from `to_labelled_table`. The error lists the row counts."""
    counts = table.label.value_counts()
    if len(counts) == 2:
        return
    entries = [f"{label!r:.40} ({count:,})" for label, count in counts.items()]
    if len(entries) > MAX_LISTED_LABEL_COUNT:
        # The rarest label stays in the list, since it is the most likely to be misspelt.
        entries[MAX_LISTED_LABEL_COUNT - 1 : -1] = ["…"]
    raise ValueError(
        gettext(
            "data must have exactly two labels, not {label_count:,}. The labels, with their "
            "numbers of texts, are {entries}. Correct any misspelt label, or keep two labels, as "
            "in table[table.label.astype(str).isin({top_labels!r:.100})].",
            label_count=len(counts),
            entries=", ".join(entries),
            top_labels=counts.index[:2].tolist(),
        )
    )


def prepare_cross_validation(data: LabelledTexts | None) -> tuple[pd.DataFrame, int]:
    """Return `(table, fold_count)` for `data`, or for the sample messages if it is None.

    `fold_count` is at most `MAX_FOLD_COUNT`, and low enough that each fold has every label.
    """
    table = to_labelled_table(datasets.load("messages") if data is None else data)
    counts = table.label.value_counts()
    min_count = int(counts.min())
    if min_count < 2:
        raise ValueError(
            gettext(
                "data has only one text with the label {label!r:.40}. "
                "Pass at least two texts with each label: one to train on, and one to test on.",
                label=counts.idxmin(),
            )
        )
    if not any(map(words, table.text)):
        raise ValueError(gettext("The texts in data have no words. Pass texts that contain words."))
    return table, min(MAX_FOLD_COUNT, min_count)
