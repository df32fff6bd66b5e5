"""The sparse matrix of the features that a `metadata` function returns."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from scipy import sparse

from nlpcourse.core.i18n import gettext
from nlpcourse.text import Vocabulary


def build_metadata_matrix(
    rows: Sequence[Mapping[str, float]], vocabulary: Vocabulary, extend_vocabulary: bool
) -> sparse.csr_array:
    """Validate `rows`, and return them as a matrix of shape (len(rows), len(vocabulary)).

    Args:
        rows: For each message, its feature values by name.
        vocabulary: The column index of each feature name.
        extend_vocabulary: Whether to add a new name to `vocabulary`, instead of dropping it.
    """
    row_indices: list[int] = []
    names: list[str] = []
    values: list[Any] = []
    for row_index, row in enumerate(rows):
        if not isinstance(row, Mapping):
            raise TypeError(
                gettext(
                    "The metadata function returned {result!r:.40} for messages[{index}]. "
                    "Return a dict of feature names and numbers.",
                    result=row,
                    index=row_index,
                )
            )
        for name, value in row.items():
            if not isinstance(value, Real | np.bool_) or not np.isfinite(value):
                raise ValueError(
                    gettext(
                        "The metadata feature {name!r} must be a finite number, True or False, not "
                        '{value!r}. Put a category in the name, as in {{"sender=unknown": 1}}.',
                        name=name,
                        value=value,
                    )
                )
            if value:
                row_indices.append(row_index)
                names.append(name)
                values.append(value)
    column_indices = vocabulary.add(names) if extend_vocabulary else vocabulary.ids(names)
    is_known = column_indices >= 0
    coordinates = np.array(row_indices, np.int64)[is_known], column_indices[is_known]
    shape = len(rows), len(vocabulary)
    return sparse.csr_array((np.array(values, np.float64)[is_known], coordinates), shape=shape)
