"""The definition of one speed comparison with a peer library."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np


def is_close(actual: Any, expected: Any, tolerance: float = 1e-9) -> bool:
    """Return whether `actual` has the shape of `expected`, and its values within `tolerance`."""
    has_same_shape = np.shape(actual) == np.shape(expected)
    return has_same_shape and np.allclose(actual, expected, rtol=tolerance, atol=tolerance)


class SpeedComparison(NamedTuple):
    """One workload, implemented by this package and by a peer library.

    Args:
        name: The row's label.
        run_ours: Runs our implementation and returns its result.
        peer_name: The peer library's name.
        run_peer: Runs the peer's implementation and returns its result.
        is_equivalent: Compares our result with the peer's. It is not timed.
        target_speedup: The minimum ratio of the peer's time to ours, or `None` for a workload
            on which the peer is expected to be faster.
    """

    name: str
    run_ours: Callable[[], Any]
    peer_name: str
    run_peer: Callable[[], Any]
    is_equivalent: Callable[[Any, Any], bool] = is_close
    target_speedup: float | None = 2
