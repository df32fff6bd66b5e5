"""Argument checks. Each raises `ValueError` with the parameter's name and value; NaN is invalid."""

from collections.abc import Collection
from math import inf
from numbers import Integral, Real
from typing import Any, NoReturn

from nlpcourse.core.i18n import N_, gettext

# The built-in types come first, because `isinstance` is slow on the abstract ones.
_INTEGER_TYPES: tuple[Any, ...] = (int, Integral)
_NUMBER_TYPES: tuple[Any, ...] = (float, int, Real)
_MAX_REPR_LENGTH = 40


def check_count(name: str, value: Any, minimum: int = 0, maximum: float = inf) -> None:
    """Require the parameter `name` to be an integer with `minimum <= value <= maximum`."""
    if not (isinstance(value, _INTEGER_TYPES) and minimum <= value <= maximum):
        message = (
            N_("{name} must be an integer from {minimum:,} to {maximum:,}, not {value}.")
            if maximum < inf
            else N_("{name} must be an integer of at least {minimum:,}, not {value}.")
        )
        _raise_invalid_value(message, name, value, minimum=minimum, maximum=maximum)


def check_number(name: str, value: Any, minimum: float = 0, maximum: float = inf) -> None:
    """Require the parameter `name` to be a finite number with `minimum <= value <= maximum`."""
    if not (isinstance(value, _NUMBER_TYPES) and minimum <= value <= maximum and value != inf):
        message = (
            N_("{name} must be a number from {minimum:,} to {maximum:,}, not {value}.")
            if maximum < inf
            else N_("{name} must be a finite number of at least {minimum:,}, not {value}.")
        )
        _raise_invalid_value(message, name, value, minimum=minimum, maximum=maximum)


def check_positive(name: str, value: Any, below: float = inf) -> None:
    """Require the parameter `name` to be a number with `0 < value < below`."""
    if not (isinstance(value, _NUMBER_TYPES) and 0 < value < below):
        message = (
            N_("{name} must be a number above 0 and below {below}, not {value}.")
            if below < inf
            else N_("{name} must be a finite number above 0, not {value}.")
        )
        _raise_invalid_value(message, name, value, below=below)


def check_choice(name: str, value: Any, choices: Collection[Any]) -> None:
    """Require the parameter `name` to be one of `choices`, such as `get_args` of a `Literal`."""
    # Comparing types first keeps an array or a list from raising an error of its own.
    if not any(isinstance(value, type(choice)) and value == choice for choice in choices):
        message = N_("{name} must be one of {choices}, not {value}.")
        _raise_invalid_value(message, name, value, choices=", ".join(map(repr, choices)))


def _raise_invalid_value(message: str, name: str, value: Any, **limits: Any) -> NoReturn:
    raise ValueError(gettext(message, name=name, value=repr(value)[:_MAX_REPR_LENGTH], **limits))
