"""The argument checks."""

import math

import numpy as np
import pytest

from nlpcourse.core.validation import check_choice, check_count, check_number, check_positive


@pytest.mark.parametrize(
    ("check", "limits", "valid_value", "invalid_values"),
    [
        (check_count, (1, 5), np.int64(5), [0, 6, 2.0, "2"]),
        (check_number, (), 0, [-0.5, math.inf, math.nan, None]),
        (check_positive, (1,), 0.5, [0, 1, math.nan]),
        (check_choice, (("pad", None),), np.str_("pad"), ["Pad", ["pad"], np.arange(2), 0]),
    ],
)
def test_error_names_the_parameter_and_its_value(check, limits, valid_value, invalid_values):
    check("start", valid_value, *limits)
    for value in invalid_values:
        with pytest.raises(ValueError, match=r"^start ") as error_info:
            check("start", value, *limits)
        assert repr(value) in str(error_info.value)
