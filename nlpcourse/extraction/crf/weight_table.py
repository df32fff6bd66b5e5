"""Index a CRF's weights, or its feature counts, by feature name and label."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from nlpcourse.extraction.crf.feature_matrices import FeatureFunction, Weights
from nlpcourse.extraction.sequence.shapes import format_token
from nlpcourse.text import Vocabulary


def tabulate_weights(
    weights: Weights,
    columns: Vocabulary,
    labels: Sequence[Any],
    functions: Sequence[FeatureFunction],
) -> pd.Series:
    """Return `weights` indexed by feature and label. Omit zeros, except those of `functions`.

    Args:
        weights: The weights, or a count for each weight.
        columns: The names of the rows of `weights.tokens`.
        labels: The distinct labels.
        functions: The feature functions. Their label in the index is "".
    """
    column_ids, label_indices = np.nonzero(weights.tokens)
    keys = [
        (format_token(name), labels[int(label_index)])
        for name, label_index in zip(columns.tokens(column_ids), label_indices, strict=True)
    ]
    keys += [(f"y_prev={y_prev}", y) for y_prev, y in product(labels, repeat=2)]
    keys += [(getattr(function, "__name__", repr(function)), "") for function in functions]
    values = np.concatenate(
        [weights.tokens[column_ids, label_indices], weights.transitions.ravel(), weights.functions]
    )
    table = pd.Series(values, pd.MultiIndex.from_tuples(keys, names=["feature", "label"]))
    is_function = np.arange(len(values)) >= len(values) - len(functions)
    return table.iloc[np.flatnonzero((values != 0) | is_function)]
