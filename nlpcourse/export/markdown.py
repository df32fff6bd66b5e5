"""Renders Markdown as nbconvert does, but with formulas converted to MathML."""

import re
from html import unescape
from urllib.parse import unquote

from mistune.plugins.table import render_table_cell
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from nlpcourse.export.formulas import FormulaConverter

Attachments = dict[str, dict[str, str]]  # file name -> MIME type -> base64 content
_ATTACHMENT_URL = re.compile(r"""(<img\b[^<>]*?\bsrc=)(["'])attachment:(.*?)\2""")


class _MathMlRenderer(IPythonRenderer):
    def __init__(self, formula_converter: FormulaConverter) -> None:
        super().__init__(escape=False)
        self._formula_converter = formula_converter

    def block_math(self, body: str) -> str:
        mathml = self._formula_converter.convert(body, display=True)
        return f'<span class="formula">{mathml}</span>'

    def inline_math(self, body: str) -> str:
        return self._formula_converter.convert(body, display=False)

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def _embed_image_or_attachment(self, src: str) -> str:
        """Leave `src` to `render_markdown`. nbconvert raises for a percent-encoded name."""
        return src

    def safe_url(self, url: str) -> str:
        return url if url.startswith("attachment:") else super().safe_url(url)

    def table_cell(self, text: str, align: str | None = None, head: bool = False) -> str:
        r"""Unescape `\|` in `text`. Mistune would keep the backslash inside a code span."""
        return render_table_cell(self, text.replace(r"\|", "|"), align, head)


def render_markdown(
    markdown: str,
    formula_converter: FormulaConverter | None = None,
    attachments: Attachments | None = None,
) -> str:
    """Convert Markdown to HTML.

    Args:
        markdown: The source.
        formula_converter: Holds the TeX macros and errors of the notebook that it is from.
        attachments: The cell's attachments, which are embedded as data URLs.
    """
    bundles = {unquote(name): bundle for name, bundle in (attachments or {}).items()}

    def embed_attachment(match: re.Match[str]) -> str:
        if not (bundle := bundles.get(unquote(unescape(match[3])))):
            return match[0]
        mime_type, content = next(iter(bundle.items()))
        return f'{match[1]}"data:{mime_type};base64,{content}"'

    renderer = _MathMlRenderer(formula_converter or FormulaConverter())
    html = MarkdownWithMath(renderer=renderer).render(markdown)
    return _ATTACHMENT_URL.sub(embed_attachment, html)
