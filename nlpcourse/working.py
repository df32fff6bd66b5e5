"""A step-by-step calculation: the result type of every `explain`."""

import math
from dataclasses import dataclass, field
from decimal import Decimal
from html import escape
from typing import Any

from nlpcourse.core.html_tables import Cell, render_table
from nlpcourse.core.i18n import gettext

MATHJAX_IGNORE_CLASSES = "tex2jax_ignore mathjax_ignore"  # so that a typed $x$ stays $x$
_MIN_FLOAT_LOG = -700  # a float underflows a little below e to this power
_MAX_INLINE_LENGTH = 60  # characters; in a longer step, the numbers go under the formula
_CELL_STYLE = "text-align:{};vertical-align:top;padding:4px 8px"


def number(value: float | Decimal) -> str:
    """Format `value` as an integer if it is one or is at least 1000, else to four digits."""
    if isinstance(value, Decimal):
        return f"{value:.3e}"
    if float(value).is_integer() or abs(value) >= 1000:
        return f"{value:.0f}"
    return f"{value:.4g}"


def from_log(log: float) -> Any:
    """Return `exp(log)`, as a `Decimal` if a float would underflow."""
    return Decimal(log).exp() if -math.inf < log < _MIN_FLOAT_LOG else math.exp(log)


def superscript(power: int) -> str:
    """Format the integer `power` in superscript digits, as in 30³."""
    return str(power).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def term(value: float) -> str:
    """Format `value` for use inside a formula: in parentheses if it is negative."""
    return f"({number(value)})" if value < 0 else number(value)


@dataclass(frozen=True)
class Step:
    """One line of a calculation: name = formula = numbers = value.

    Args:
        name: The left-hand side, as displayed.
        formula: The formula in symbols, or "".
        numbers: The formula with this input's numbers substituted, or "".
        value: The result.
        why: A reason, which is displayed after "because".
        key: An identifier for `Working.select`. It is never displayed or translated.
    """

    name: str
    formula: str
    numbers: str
    value: float
    why: str = ""
    key: str = field(default="", kw_only=True, compare=False)

    def right_side(self) -> list[str]:
        """Return the formula, the numbers and the value, without empty or repeated parts."""
        parts = (self.formula, self.numbers, number(self.value))
        return [part for part in dict.fromkeys(parts) if part]

    def aside(self) -> str:
        """Return `why` as the clause that follows the value, or ""."""
        return gettext(", because {reason}", reason=self.why) if self.why else ""


def product_of(steps: list[Step], name: str) -> Step:
    """Return a step called `name` that multiplies the values of `steps` without underflow."""
    factors = [step.value for step in steps]
    product = from_log(sum(map(math.log, factors))) if all(factors) else 0.0
    return Step(name, "", " × ".join(map(number, factors)), product, key="product")


@dataclass(frozen=True, repr=False)
class Working:
    """A calculation that displays as text or as an HTML table.

    Args:
        title: What is calculated, and under which conventions.
        steps: The steps in order. The last one holds the result.
        remark: A sentence to display under the steps.
    """

    title: str
    steps: list[Step]
    remark: str = ""

    @property
    def result(self) -> float:
        """The value of the last step."""
        return float(self.steps[-1].value)

    def select(self, *keys: str) -> "Working":
        """Return a copy with only the steps whose `key` is in `keys`, in any language."""
        return Working(self.title, [step for step in self.steps if step.key in keys])

    def only(self, *names: str) -> "Working":
        """Return a copy with only the steps whose displayed `name` is in `names`."""
        return Working(self.title, [step for step in self.steps if step.name in names])

    def __repr__(self) -> str:
        lines = [
            f"  {step.name} = {' = '.join(step.right_side())}{step.aside()}" for step in self.steps
        ]
        return "\n".join([self.title, *lines, self.remark]).rstrip()

    def _repr_html_(self) -> str:
        css_style = "font-size:14px;margin:6px 0;table-layout:auto"
        table = render_table(map(_render_step, self.steps), css_style)
        return (
            f'<div class="{MATHJAX_IGNORE_CLASSES}"><b>{escape(self.title)}</b>'
            f"{table}{escape(self.remark)}</div>"
        )


def _render_step(step: Step) -> list[Cell]:
    *expressions, value = map(escape, step.right_side())
    separator = " <br>=&nbsp;" if len("".join(expressions)) > _MAX_INLINE_LENGTH else " =&nbsp;"
    right_side = "= " + separator.join([*expressions, f"<b>{value}</b>"]) + escape(step.aside())
    return [
        Cell(escape(step.name), _CELL_STYLE.format("right")),
        Cell(right_side, _CELL_STYLE.format("left")),
    ]
