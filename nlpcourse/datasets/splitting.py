"""Deterministic splits of a dataset into a training part and a test part."""

from collections.abc import Iterable
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from nlpcourse.core.i18n import gettext
from nlpcourse.core.validation import check_count


def hold_out(items: Iterable[Any], every: int = 5) -> tuple[Any, Any]:
    """Split `items` into `(train, test)`, where `test` has the last of each `every` items.

    A DataFrame or a Series keeps its type. Any other iterable gives two lists.

    >>> hold_out(range(7), every=3)
    ([0, 1, 3, 4, 6], [2, 5])
    """
    if isinstance(items, str):
        raise TypeError(
            gettext("items={items!r:.40} is one string. Pass a list or a table.", items=items)
        )
    check_count("every", every, minimum=2)  # with 1, nothing would be left to train on
    items = items if isinstance(items, pd.DataFrame | pd.Series) else list(items)
    is_test = np.arange(len(items)) % every == every - 1
    if isinstance(items, list):
        return list(compress(items, ~is_test)), list(compress(items, is_test))
    return items[~is_test], items[is_test]


def add_part_column(table: pd.DataFrame, every: int) -> pd.DataFrame:
    """Prepend a column `part` to `table`: "train" or "test", by `hold_out(table, every)`."""
    _, test = hold_out(table, every)
    is_test = table.index.isin(test.index)
    part_column = pd.Series("train", table.index, name="part").mask(is_test, "test")
    return pd.concat([part_column, table], axis=1)


def parts(table: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Split `table` into `(train, test)` by its `part` column or, with none, by `hold_out`."""
    if "part" in table:
        part_names = table.part.str.lower()
        train, test = table[part_names == "train"], table[part_names == "test"]
    else:
        train, test = hold_out(table)
    if train.empty or test.empty:
        raise ValueError(
            gettext(
                "Splitting table gives len(train)={train_count:,} and len(test)={test_count:,}. "
                'Pass five rows or more, or a column `part` with both "train" and "test".',
                train_count=len(train),
                test_count=len(test),
            )
        )
    return train, test
