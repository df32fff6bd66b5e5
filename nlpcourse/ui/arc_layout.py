"""The layout of arcs between states in a row: which side, which lane, and at what angle."""

Transition = tuple[int, int]  # (source, target) state indices

ABOVE, BELOW = -1, 1  # the sign of y on each side of the row


def assign_sides(transitions: list[Transition]) -> dict[Transition, int]:
    """Map each of `transitions` to `ABOVE` or `BELOW`, separating crossing arcs where possible."""
    sides: dict[Transition, int] = {}
    unassigned_arcs = [(source, target) for source, target in transitions if source != target]
    while unassigned_arcs:
        # The most constrained arc comes first, so that a free choice does not force a crossing.
        arc = max(
            unassigned_arcs,
            key=lambda candidate: sum(_is_crossing(candidate, other) for other in sides),
        )
        crossed_sides = [side for other, side in sides.items() if _is_crossing(arc, other)]
        default_side = ABOVE if arc[0] < arc[1] else BELOW
        sides[arc] = min(default_side, -default_side, key=crossed_sides.count)
        unassigned_arcs.remove(arc)
    for source, target in transitions:
        if source == target:
            occupied_sides = [side for other, side in sides.items() if source in other]
            sides[source, target] = min(ABOVE, BELOW, key=occupied_sides.count)
    return sides


def compute_lane(arc: Transition, same_side_arcs: list[Transition]) -> int:
    """Return the lane of `arc`, from 1, that is beyond the shorter `same_side_arcs` it overlaps."""
    lanes: dict[Transition, int] = {}
    for current in sorted(same_side_arcs, key=_get_length_key):
        overlapped_lanes = [
            lane
            for other, lane in lanes.items()
            if min(other) < max(current) and min(current) < max(other)
        ]
        lane_count = 2 if current[0] == current[1] else 1  # a self-loop is two lanes high
        lanes[current] = max(overlapped_lanes, default=0) + lane_count
    return lanes[arc]


def compute_end_angle(arc: Transition, state: int, same_side_arcs: list[Transition]) -> float:
    """Return the angle from the vertical, in radians, at which `arc` meets `state`.

    Among `same_side_arcs`, a longer arc has a smaller angle, so that none cross.
    """
    self_loop = state, state
    same_direction_arcs = [
        other
        for other in same_side_arcs
        if state in other and other != self_loop and (max(other) > state) == (max(arc) > state)
    ]
    min_angle = 0.8 if self_loop in same_side_arcs else 0.25  # a self-loop occupies the vertical
    relative_rank = 0.5
    if len(same_direction_arcs) > 1:
        rank = sorted(same_direction_arcs, key=_get_length_key).index(arc)
        relative_rank = rank / (len(same_direction_arcs) - 1)
    return 1 - (1 - min_angle) * relative_rank


def _get_length_key(arc: Transition) -> tuple[int, int]:
    """Return a sort key by length. The source breaks a tie between opposite arcs."""
    source, target = arc
    return abs(source - target), source


def _is_crossing(first: Transition, second: Transition) -> bool:
    (left_start, left_end), (right_start, right_end) = sorted([sorted(first), sorted(second)])
    return left_start < right_start < left_end < right_end
