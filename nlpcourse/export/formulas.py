"""Converts TeX to MathML, which unlike MathJax needs no script in the page.

JupyterLab's MathJax accepts commands that math-core lacks, so a formula that fails is rewritten.
"""

from collections.abc import Callable
from contextlib import suppress
from html import escape

import regex
from math_core import LatexError, LatexToMathML

from nlpcourse.core.i18n import gettext

_FONT_SIZE_PERCENTAGES = {
    "tiny": 50,
    "scriptsize": 70,
    "footnotesize": 80,
    "small": 85,
    "normalsize": 100,
    "large": 120,
    "Large": 144,
    "LARGE": 173,
    "huge": 207,
    "Huge": 249,
}
# In math mode math-core has no size switch. A colour switch has the same scope, so a reserved
# colour marks that scope, and is replaced by the percentage in the MathML.
_SIZE_COLOUR_PREFIX = "FE01"
_MACROS = {
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "matrix": r"\begin{matrix}#1\end{matrix}",
    "pmatrix": r"\begin{pmatrix}#1\end{pmatrix}",
    "cases": r"\begin{cases}#1\end{cases}",
    "cr": r"\\",
    "pmb": r"\boldsymbol{#1}",
    "smash": "{#1}",
    "hfill": "{}",
    "TeX": r"\text{TeX}",
    "LaTeX": r"\text{LaTeX}",
}
_GROUP = r"(?P<group>\{(?:\\.|[^{}\\]|(?&group))*+\})"  # balanced braces
_COMMAND_NAME = r"\s*(?|\{\s*(\\[a-zA-Z]+)\s*\}|(\\[a-zA-Z]+))"


def _rewrite_text(match: regex.Match[str]) -> str:
    r"""Split `\text{if $x$}` into text and math, and escape the text's special characters."""
    command = "text" if match["command"].endswith("box") else match["command"]
    parts = regex.split(r"(?<!\\)\$", match["group"][1:-1])
    for index in range(0, len(parts), 2):
        text = regex.sub(r"(?<!\\)[_&#%]", r"\\\g<0>", parts[index])
        parts[index] = rf"\{command}{{{text}}}"
    return parts[0] if len(parts) == 1 else f"{{{''.join(parts)}}}"


def _rewrite_tag(match: regex.Match[str]) -> str:
    label = match["group"][1:-1]
    return rf"\qquad\text{{{label}}}" if match["star"] else rf"\qquad\text{{({label})}}"


def _rewrite_size(match: regex.Match[str]) -> str:
    return rf"\color[HTML]{{{_SIZE_COLOUR_PREFIX}{_FONT_SIZE_PERCENTAGES[match[1]]:02X}}}"


_REWRITES: dict[str, str | Callable[[regex.Match[str]], str]] = {
    rf"\\tag(?P<star>\*?)\s*{_GROUP}": _rewrite_tag,
    rf"\\(?P<command>[mh]box|text(?:rm|bf|it|tt|sf)?)\s*{_GROUP}": _rewrite_text,
    rf"\\({'|'.join(_FONT_SIZE_PERCENTAGES)})(?![a-zA-Z])": _rewrite_size,
    r"\\(begin|end)\{split\}": r"\\\1{aligned}",
    r"\\(begin|end)\{aligne?d?at\*?\}(?:\{\d+\})?": r"\\\1{aligned}",
    r"\\begin\{eqnarray\*?\}": r"\\begin{darray}{rcl}",
    r"\\end\{eqnarray\*?\}": r"\\end{darray}",
    r"\\(begin|end)\{smallmatrix\}": r"\\\1{matrix}",
    r"\\(?:nonumber|notag)(?![a-zA-Z])|\\require\{\w+\}": "",
    rf"\\(?:re)?newcommand{_COMMAND_NAME}": r"\\providecommand{\1}{}\\renewcommand{\1}",
    rf"\\DeclareMathOperator(\*?){_COMMAND_NAME}\s*{_GROUP}": r"\\def\2{\\operatorname\1\3}",
    r"\\mathop\s*\{\s*(?|\\rm\s+(\w+)|\\(?:mathrm|text)\{(\w+)\})\s*\}": r"\\operatorname*{\1}",
    r"(\\(?:text)?color)\{#([0-9a-fA-F]{6})\}": r"\1[HTML]{\2}",
    r"(\\(?:text)?color)\{#(\w)(\w)(\w)\}": r"\1[HTML]{\2\2\3\3\4\4}",
}


class FormulaConverter:
    r"""Converts one notebook's formulas in order, so a `\newcommand` applies to later ones."""

    def __init__(self) -> None:
        self.errors: list[str] = []
        self._converter = LatexToMathML(
            macros=_MACROS, fancy_error=False, global_group=True, allow_unreliable_rendering=True
        )

    def __deepcopy__(self, _: object) -> "FormulaConverter":
        return self  # nbconvert deep-copies the resources that hold this

    def convert(self, tex: str, display: bool) -> str:
        """Return `tex` as MathML: a block if `display`, else inline.

        If it cannot be converted, append a message to `errors` and return its source as HTML.
        """
        # JupyterLab does not number equations automatically.
        rewritten = regex.sub(r"\\(begin|end)\{(equation|align|gather)\}", r"\\\1{\2*}", tex)
        with suppress(LatexError):
            return self._converter.convert_with_global_state(rewritten, displaystyle=display)
        for pattern, replacement in _REWRITES.items():
            rewritten = regex.sub(pattern, replacement, rewritten, flags=regex.DOTALL)
        try:
            mathml = self._converter.convert_with_global_state(rewritten, displaystyle=display)
        except LatexError as error:
            cause = regex.sub(r"^\d+: ", "", str(error))  # an offset in the rewritten formula
            message = gettext("Cannot convert ${tex}$ to MathML, so its TeX is shown.", tex=tex)
            self.errors.append(f"{message} {cause}")
            return f'<code class="unconverted-formula">${escape(tex)}$</code>'
        return regex.sub(
            rf'(?<=style=")color:#{_SIZE_COLOUR_PREFIX}(\w\w)',
            lambda match: f"font-size:{int(match[1], 16)}%",
            mathml,
        )
