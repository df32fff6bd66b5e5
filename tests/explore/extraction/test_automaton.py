"""The automaton explorer: the layout of its diagram, and its status at each step."""

import re
from itertools import combinations, pairwise, product

import pytest

from nlpcourse import explore
from nlpcourse.explore.extraction.automaton import build_automaton_diagram
from nlpcourse.ui.state_diagram import LABEL_HEIGHT, RADIUS, measure_label_width
from nlpcourse.ui.style import BAD, GOOD, SEEN

PATTERNS = [
    r"[$¥]\d+(,\d{3})*(\.\d\d)?",
    r"\$\d+(\.\d\d)?",
    r"\$\d{1,3}(,\d{3})*(\.\d\d)?",
    r"\d{1,2}:\d\d( ?[ap]m)?",
    r"([01]\d|2[0-3]):[0-5]\d",
    r"-?\d+(\.\d+)?(e[+-]?\d+)?",
    r"\w+@\w+(\.\w+)+",
    "(a|b)*abb",
    "a(b|c)*d?",
    "a*b*c*d*",
    ".*abc",
    "cat|dog|最高气温",
]


def get_segments(arrow):
    """Return the arrow's line segments. A point is a complex number."""
    return [segment for stroke in arrow.strokes for segment in pairwise(stroke)]


def is_straddled(line, segment):
    """Return whether the ends of `segment` are on opposite sides of `line`."""
    direction = line[1] - line[0]
    first_side, second_side = (((end - line[0]) * direction.conjugate()).imag for end in segment)
    return first_side * second_side < -1e-9


def has_intersection(first_segment, second_segment):
    return is_straddled(first_segment, second_segment) and is_straddled(
        second_segment, first_segment
    )


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.slow
def test_arrows_labels_and_states_do_not_overlap(pattern):
    _, _, diagram = build_automaton_diagram(pattern)
    arrows = diagram.arrows.values()
    for first, second in combinations(arrows, 2):
        segment_pairs = product(get_segments(first), get_segments(second))
        assert not any(has_intersection(*pair) for pair in segment_pairs)
        offset = first.label_position - second.label_position
        min_distance = (measure_label_width(first.label) + measure_label_width(second.label)) / 2
        assert abs(offset.real) >= min_distance or abs(offset.imag) >= LABEL_HEIGHT
    points = [
        start + (end - start) * step / 20
        for arrow in arrows
        for start, end in get_segments(arrow)
        for step in range(20)
    ]
    assert min(abs(point - x) for point in points for x in diagram.xs) > RADIUS - 0.5
    for arrow, point in product(arrows, points):
        offset = point - arrow.label_position
        is_beside_label = abs(offset.real) > measure_label_width(arrow.label) / 2 - 0.5
        assert is_beside_label or abs(offset.imag) > LABEL_HEIGHT / 2


@pytest.mark.parametrize("pattern", ["(a|b)*abb", "a(b|c)*d?", "(ab|c)+", ""])
def test_acceptance_agrees_with_re_fullmatch(pattern):
    explorer = explore.automaton(pattern)
    for length in range(4):
        for text in map("".join, product("abcd", repeat=length)):
            is_accepted = GOOD in explorer.set(text=text).views[-1].markup
            assert is_accepted == bool(re.fullmatch(pattern, text)), text


@pytest.mark.parametrize(
    ("text", "step", "expected_colour", "expected_values", "is_stuck"),
    [
        ("$1,299.00", 2, SEEN, ["2", "“,”"], False),
        ("$1,299.00", 3, BAD, ["2", "“,”"], True),
        ("$1,299.00", 9, BAD, ["2", "“,”"], True),
        ("$9.5", 4, BAD, ["4"], False),
    ],
)
def test_status_names_the_state_and_next_character(
    text, step, expected_colour, expected_values, is_stuck
):
    _, characters, status = explore.automaton().set(text=text, step=step).views
    assert expected_colour in status.markup
    assert re.findall(r"\d+|“.”", status.plain) == expected_values
    assert ("✗" in characters.plain) == is_stuck
