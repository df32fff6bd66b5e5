"""Whitespace handling that the readers share."""

from collections.abc import Iterable


def normalise_whitespace(text: str) -> str:
    """Strip `text`, and replace each run of whitespace inside it with one space."""
    return " ".join(text.split())


def split_lines(texts: Iterable[str]) -> list[str]:
    """Return the non-empty lines of all `texts`, stripped."""
    return [line.strip() for text in texts for line in text.split("\n") if line.strip()]
