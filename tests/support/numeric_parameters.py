"""Check that a numeric parameter is validated."""

import math

import numpy as np
import pytest


def assert_number_is_validated(name, call, valid_value, invalid_values):
    """Assert that `call` accepts `valid_value`, also as a NumPy scalar, and rejects other values.

    Those are `invalid_values`, a string, NaN, -1 and a list. Each error gives `name` and the value.
    """
    call(valid_value)
    call(np.array([valid_value])[0])
    for value in [str(valid_value), math.nan, -1, [valid_value], *invalid_values]:
        with pytest.raises(ValueError, match=f"^{name} ") as error:
            call(value)
        assert str(error.value).endswith(f" {value!r}.")
