"""The HTML table that calculations, explorers and practice problems share."""

from collections.abc import Iterable
from typing import NamedTuple


class Cell(NamedTuple):
    """A table cell. The caller escapes `markup`."""

    markup: str
    css_style: str
    is_header: bool = False


def render_table(rows: Iterable[Iterable[Cell]], css_style: str) -> str:
    """Return a `<table>` of `rows`. Styles are inline, which an untrusted notebook requires."""
    body = "".join(f"<tr>{''.join(map(_render_cell, row))}</tr>" for row in rows)
    return f'<table style="{css_style}">{body}</table>'


def _render_cell(cell: Cell) -> str:
    tag = "th" if cell.is_header else "td"
    return f'<{tag} style="{cell.css_style}">{cell.markup}</{tag}>'
