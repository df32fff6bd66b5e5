"""The array helpers, against NumPy."""

import numpy as np
import pytest

from nlpcourse.core.arrays import safe_divide, sort_with_indices, unique_with_inverse


@pytest.mark.parametrize("size", [0, 1, 500])
@pytest.mark.parametrize("high", [5, 10_000, 2**54, 2**62])
def test_fast_versions_equal_numpy(size, high):
    rng = np.random.default_rng(0)
    values = rng.choice(rng.integers(high, size=100), size)
    for actual, expected in zip(
        unique_with_inverse(values), np.unique(values, return_inverse=True), strict=True
    ):
        assert actual.tolist() == expected.tolist()
    values -= high // 2
    sorted_values, indices = sort_with_indices(values)
    assert indices.tolist() == values.argsort(kind="stable").tolist()
    assert sorted_values.tolist() == sorted(values)


def test_safe_divide_broadcasts_and_gives_zero_for_a_zero_denominator():
    assert safe_divide([[1], [0]], [2, 0]).tolist() == [[0.5, 0], [0, 0]]
