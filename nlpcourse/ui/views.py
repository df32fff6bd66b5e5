"""The two view types of an explorer, each rendered as widget layers or as static HTML.

A notebook that has not been run is untrusted, so JupyterLab strips its SVG and style sheets, as
GitHub does. The static HTML therefore embeds each picture as an image, and has only inline styles.
"""

import html
import re
from base64 import b64encode
from dataclasses import dataclass

from nlpcourse.core.i18n import gettext
from nlpcourse.ui.style import FONT, FONT_SIZE, FULL
from nlpcourse.working import MATHJAX_IGNORE_CLASSES

_INVALID_XML_CHARACTER = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# An image cannot read the theme's colours, but JupyterLab sets its preferred colour scheme.
_IMAGE_BACKGROUND = (
    "<style>@media (prefers-color-scheme:dark){svg{color:#eee}#paper{fill:#111}}</style>"
    '<rect id="paper" width="100%" height="100%" fill="white"/>'
)


def escape(text: object) -> str:
    """Escape `text` for HTML and SVG. All text from a user or a corpus must pass through this."""
    return html.escape(_INVALID_XML_CHARACTER.sub("\ufffd", str(text)))


@dataclass(frozen=True, repr=False)
class Picture:
    """An SVG view in two layers.

    Args:
        alt: The text alternative, for a screen reader.
        width: `style.HALF` or `style.FULL`.
        height: The height, in the same units.
        marks: The SVG elements that change with the controls.
        backdrop: The SVG elements behind them, sent to the browser only when they change.
    """

    alt: str
    width: int
    height: int
    marks: str
    backdrop: str = ""

    @property
    def wide(self) -> bool:
        """Whether the view spans the explorer's full width."""
        return self.width == FULL

    def render_layers(self) -> tuple[str, str]:
        """Return the markup of the background and foreground layers."""
        size = 'style="display:block;width:100%"'
        background = ""
        if self.backdrop:
            background = self._render_svg(self.backdrop, f'{size} aria-hidden="true"')
        attributes = f'{size} role="img" aria-label="{escape(self.alt)}"'
        return background, self._render_svg(self.marks, attributes)

    def _render_svg(self, content: str, attributes: str) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width} {self.height}" '
            f'font-family="{FONT}" font-size="{FONT_SIZE}" {attributes}>{content}</svg>'
        )

    def _repr_html_(self) -> str:
        attributes = f'width="{self.width}" height="{self.height}" color="#212121"'
        image = self._render_svg(_IMAGE_BACKGROUND + self.backdrop + self.marks, attributes)
        return (
            f'<img alt="{escape(self.alt)}" width="{self.width}" '
            f'style="max-width:{99 if self.wide else 49}%;margin:0;vertical-align:top" '
            f'src="data:image/svg+xml;base64,{b64encode(image.encode()).decode()}">'
        )

    def __repr__(self) -> str:
        return gettext("Picture: {alt}", alt=self.alt)


@dataclass(frozen=True, repr=False)
class Html:
    """An HTML view, for text that wraps or a table.

    Args:
        markup: The HTML, already escaped.
        plain: The same content as plain text.
        wide: Whether the view spans the explorer's full width, or half of it.
    """

    markup: str
    plain: str
    wide: bool = True

    def render_layers(self) -> tuple[str, str]:
        """Return the markup of the background layer, which is empty, and the foreground layer."""
        return "", self.markup

    def _repr_html_(self) -> str:
        style = "" if self.wide else ' style="display:inline-block;width:48%;vertical-align:top"'
        return f'<div class="{MATHJAX_IGNORE_CLASSES}"{style}>{self.markup}</div>'

    def __repr__(self) -> str:
        return self.plain


View = Picture | Html
