"""Displays code from the package, so that a lesson never contains a second copy."""

import inspect
import textwrap
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, repr=False)
class Listing:
    """Python source `code`, displayed after an optional `introduction` in Markdown."""

    code: str
    introduction: str = ""

    def __repr__(self) -> str:
        return f"{self.introduction}\n\n{self.code}".strip()

    def _repr_markdown_(self) -> str:
        return f"{self.introduction}\n\n````python\n{self.code}````".lstrip()


def show_source(function: Callable[..., object], introduction: str = "") -> Listing:
    """Return the highlighted source of `function`, after an `introduction` in Markdown."""
    return Listing(textwrap.dedent(inspect.getsource(function)), introduction)
