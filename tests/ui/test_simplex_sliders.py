from itertools import product

import pytest

from nlpcourse.ui import controls


def test_weights_always_sum_to_one():
    sliders = controls.SimplexSliders("abc", (0.1, 0.2, 0.7), ["red"] * 3)
    for index, value in product([0, 2, 1], [0.33, 1, 0.99, 0, 0.5]):
        sliders.children[index].value = value
        assert sliders.value == tuple(slider.value for slider in sliders.children)
        assert sliders.value[index] == value
        assert sum(sliders.value) == pytest.approx(1)


def test_slow_drag_keeps_the_other_weights_in_proportion():
    sliders = controls.SimplexSliders("abc", (0.1, 0.2, 0.7), ["red"] * 3)
    for hundredths in [*range(11, 101), *range(99, 54, -1)]:
        sliders.children[0].value = hundredths / 100
    assert sliders.value == (0.55, 0.1, 0.35)
