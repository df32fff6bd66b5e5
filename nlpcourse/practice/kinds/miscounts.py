"""The inputs that result from miscounting one item."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

Name = TypeVar("Name")


def iter_miscounted(texts: Mapping[Name, Sequence[str]]) -> Iterator[dict[Name, list[str]]]:
    """Yield copies of `texts` in which one token is skipped, or is counted twice."""
    copies = {name: list(tokens) for name, tokens in texts.items()}
    for name, tokens in copies.items():
        for index in range(len(tokens)):
            yield copies | {name: tokens[:index] + tokens[index + 1 :]}
            yield copies | {name: tokens[: index + 1] + tokens[index:]}
