"""The feature-function exercise of lesson 6.3."""

import re

from nlpcourse.exercises import check


def test_match_object_is_graded_by_its_truth_value():
    def after_by(y_prev, y, x, i):
        return y_prev != "S" and y == "S" and i > 0 and re.fullmatch("by", x[i - 1])

    assert check("6.3.3", after_by).passed
    assert not check("6.3.3", lambda y_prev, y, x, i: re.fullmatch("by", x[i - 1])).passed
