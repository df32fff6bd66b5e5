"""The ranges of decimals that approximate a number, at each count of significant digits."""

import decimal
import math
from collections.abc import Iterable
from dataclasses import replace

from nlpcourse.grading.keys import MAX_DIGIT_COUNT, Range

FLOAT_TOLERANCE = 1e-9  # relative
DIGIT_COUNTS = range(1, MAX_DIGIT_COUNT + 1)


def round_to_digits(value: float, digit_count: int, mode: str = decimal.ROUND_HALF_UP) -> float:
    """Round `value` to `digit_count` significant digits, in a rounding `mode` of `decimal`."""
    # 13 digits drop floating-point error, so that a half rounds the same way on every machine.
    return float(decimal.Context(digit_count, mode).create_decimal(f"{value:.13g}"))


def get_exact_range(value: float, tolerance: float = FLOAT_TOLERANCE) -> Range:
    """Return the numbers within the relative `tolerance` of `value`, however they are written."""
    return Range(value - tolerance * abs(value), value + tolerance * abs(value))


def get_nearest_range(value: float, digit_count: int) -> Range:
    """Return the nearest decimal to `value` with `digit_count` digits, or both if they tie."""
    modes = decimal.ROUND_HALF_DOWN, decimal.ROUND_HALF_UP
    return _get_enclosing_range(
        [round_to_digits(value, digit_count, mode) for mode in modes], digit_count
    )


def get_rounding_range(value: float, digit_count: int) -> Range:
    """Return the roundings of `value` to `digit_count` digits. From 3 on, truncation counts too.

    >>> get_rounding_range(2 / 7, 3)
    Range(low=0.285, high=0.286, digit_count=3)
    """
    lower_mode = decimal.ROUND_DOWN if digit_count >= 3 else decimal.ROUND_HALF_DOWN
    # A longer decimal is rounded twice: by the student, and then to MAX_DIGIT_COUNT.
    upper_mode = decimal.ROUND_UP if digit_count == MAX_DIGIT_COUNT else decimal.ROUND_HALF_UP
    bounds = [round_to_digits(value, digit_count, mode) for mode in (lower_mode, upper_mode)]
    return _get_enclosing_range(bounds, digit_count)


def list_power_of_ten_ranges(value: float) -> list[Range]:
    """Return the next power of ten, at each digit count with which it is a rounding of `value`.

    0.089 is 0.09 to one digit, but it is also 0.1 to one decimal place.
    """
    if not value:
        return []
    power = math.copysign(float(f"1e{math.ceil(math.log10(abs(value)))}"), value)
    return [
        Range(power, power, digit_count)
        for digit_count in DIGIT_COUNTS
        if 0 < 1 - value / power <= 5 * 10**-digit_count + FLOAT_TOLERANCE
    ]


def list_tolerance_ranges(value: float, tolerance: float) -> list[Range]:
    """Return the decimals of two digits or more that approximate `value`.

    They are its roundings, and those of any number within the relative `tolerance` of it.
    """
    # 0.968 is 1.0 to one decimal place, but to two significant digits it is 0.97.
    ranges = [power for power in list_power_of_ten_ranges(value) if power.digit_count not in (1, 2)]
    for digit_count in DIGIT_COUNTS[1:]:
        rounding = get_rounding_range(value, digit_count)
        if digit_count == 2:  # two digits may be three with a final 0 omitted, as 0.72 for 0.720
            bounds = get_exact_range(value, tolerance / 2)
            low = round_to_digits(bounds.low, digit_count, decimal.ROUND_CEILING)
            high = round_to_digits(bounds.high, digit_count, decimal.ROUND_FLOOR)
        else:
            bounds = get_exact_range(value, tolerance)
            low = get_nearest_range(bounds.low, digit_count).low
            high = get_nearest_range(bounds.high, digit_count).high
        ranges.append(Range(min(low, rounding.low), max(high, rounding.high), digit_count))
    return ranges


def list_ranges_outside(low: float, high: float) -> list[Range]:
    """Return the decimals below `low` and those above `high`. Either may be infinite."""
    ranges = []
    for digit_count in DIGIT_COUNTS:
        inside = Range(
            round_to_digits(low, digit_count, decimal.ROUND_CEILING),
            round_to_digits(high, digit_count, decimal.ROUND_FLOOR),
            digit_count,
        )
        ranges += subtract_ranges([Range(-math.inf, math.inf, digit_count)], [inside])
    return ranges


def subtract_ranges(ranges: Iterable[Range], excluded_ranges: Iterable[Range]) -> list[Range]:
    """Remove from `ranges` each of `excluded_ranges` that has the same digit count."""
    remainder = list(ranges)
    for excluded in excluded_ranges:
        remainder = [part for current in remainder for part in _split_range(current, excluded)]
    return remainder


def _split_range(current: Range, excluded: Range) -> list[Range]:
    is_disjoint = excluded.high < current.low or current.high < excluded.low
    if is_disjoint or current.digit_count != excluded.digit_count:
        return [current]
    context = decimal.Context(excluded.digit_count)
    below = replace(current, high=float(context.next_minus(decimal.Decimal(str(excluded.low)))))
    above = replace(current, low=float(context.next_plus(decimal.Decimal(str(excluded.high)))))
    parts = [below] if current.low < excluded.low else []
    return [*parts, above] if excluded.high < current.high else parts


def _get_enclosing_range(values: list[float], digit_count: int) -> Range:
    return Range(min(values), max(values), digit_count)
