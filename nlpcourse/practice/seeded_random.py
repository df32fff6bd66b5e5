"""Random choices that a seed fixes across Python versions, and rejection sampling."""

import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

Item = TypeVar("Item")
MAX_ATTEMPTS = 5000


class UnsuitableError(Exception):
    """The random choices make a poor problem, so they are drawn again."""


def require(condition: object) -> None:
    """Reject the current attempt of `retry_until_suitable` unless `condition` is true."""
    if not condition:
        raise UnsuitableError


def retry_until_suitable(generate: Callable[[], Item]) -> Item:
    """Return the first result of `generate` that meets every `require` in it."""
    for _ in range(MAX_ATTEMPTS):
        with suppress(UnsuitableError):
            return generate()
    raise UnsuitableError


class SeededRandom:
    """Like `random.Random`, but built on `random()`, the one method that Python keeps stable."""

    def __init__(self, *seed_parts: object) -> None:
        self.random = random.Random("/".join(map(str, seed_parts))).random

    def randint(self, low: int, high: int) -> int:
        """Return an integer from `low` to `high`, inclusive."""
        return low + int(self.random() * (high - low + 1))

    def bernoulli(self, probability: float) -> bool:
        """Return True with this `probability`."""
        return self.random() < probability

    def choice(self, items: Sequence[Item]) -> Item:
        """Return one of `items`. Reject the attempt if there is none."""
        require(items)
        return items[self.randint(0, len(items) - 1)]

    def permutation(self, items: Iterable[Item]) -> list[Item]:
        """Return `items` in random order."""
        return sorted(items, key=lambda _: self.random())

    def sample(self, items: Iterable[Item], size: int) -> list[Item]:
        """Return `size` of `items`, without replacement. Reject the attempt if there are fewer."""
        selected = self.permutation(items)[:size]
        require(len(selected) == size)
        return selected
