"""L-BFGS minimisation reports a failure to converge."""

import math

import numpy as np
import pytest

from nlpcourse.core.optimisation import ConvergenceError, minimize_lbfgs


def evaluate_quadratic(x):
    curvature = np.arange(1, len(x) + 1) ** 2
    return (curvature * x**2).sum(), 2 * curvature * x


@pytest.mark.parametrize(
    "loss", [lambda x: (math.nan, x), lambda x: (x @ x, -2 * x)], ids=["nan", "wrong gradient"]
)
def test_an_optimiser_failure_raises(loss):
    with pytest.raises(ConvergenceError, match="loss="):
        minimize_lbfgs(loss, np.ones(3))


def test_only_a_requested_iteration_limit_is_accepted():
    start = np.ones(20)
    weights = minimize_lbfgs(evaluate_quadratic, start, options={"maxiter": 2})
    assert 1 < evaluate_quadratic(weights)[0] < evaluate_quadratic(start)[0]
    with pytest.raises(ConvergenceError, match="LIMIT"):
        minimize_lbfgs(evaluate_quadratic, start, options={"maxfun": 2})
