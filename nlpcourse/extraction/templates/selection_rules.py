"""The rules of `Template.choose`. Each maps a list of matched values to the index of one."""

from collections import Counter
from collections.abc import Callable

from nlpcourse.extraction.templates.quantities import get_sort_keys


def _find_extremum(values: list[str], min_or_max: Callable[..., int]) -> int:
    """Return the index that `min_or_max` selects among the `values` that contain a number."""
    if len(set(values)) == 1:
        return 0
    keys = get_sort_keys(values)
    numeric_indices = (index for index, key in enumerate(keys) if key)
    return min_or_max(numeric_indices, key=keys.__getitem__, default=0)


SELECTION_RULES: dict[str, Callable[[list[str]], int]] = {
    "first": lambda values: 0,
    "last": lambda values: len(values) - 1,
    "longest": lambda values: values.index(max(values, key=len)),
    "commonest": lambda values: values.index(Counter(values).most_common(1)[0][0]),
    "smallest": lambda values: _find_extremum(values, min),
    "largest": lambda values: _find_extremum(values, max),
}
