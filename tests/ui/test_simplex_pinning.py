"""`SimplexSliders` pins the previously set slider, so that weights can be typed in any order."""

from itertools import permutations, product

import pytest

from nlpcourse.ui import controls

WEIGHTS = [(0.5, 0.3, 0.2), (0.1, 0.8, 0.1), (0.3, 0.2, 0.5), (0, 0, 1), (0.76, 0.19, 0.05)]


def create_sliders():
    return controls.SimplexSliders("abc", (0.1, 0.2, 0.7), ["red"] * 3)


@pytest.mark.parametrize("slider_indices", list(permutations(range(3))))
def test_weights_typed_in_any_order_are_kept(slider_indices):
    for first_weights, second_weights in product(WEIGHTS, repeat=2):
        sliders = create_sliders()
        for expected in (first_weights, second_weights):
            for index in slider_indices:
                sliders.children[index].value = expected[index]
            assert sliders.value == expected
            assert tuple(slider.value for slider in sliders.children) == expected


def test_pinned_weight_is_restored_after_a_drag_past_it():
    sliders = create_sliders()
    sliders.children[1].value = 0.3
    sliders.children[0].value = 0.9
    assert sliders.value == (0.9, 0.1, 0)
    sliders.children[0].value = 0.5
    assert sliders.value == (0.5, 0.3, 0.2)


def test_assigning_an_unchanged_value_clears_the_pinned_weight():
    sliders = create_sliders()
    sliders.children[1].value = 0.3
    sliders.children[1].value = 0.2
    sliders.value = (0.1, 0.2, 0.7)
    sliders.children[0].value = 0.55
    assert sliders.value == (0.55, 0.1, 0.35)
