"""The conversion of TeX to MathML."""

import pytest
import turbohtml
from nbformat.v4 import new_code_cell, new_output

from nlpcourse.export.formulas import FormulaConverter
from tests.support.exported_pages import parse_page


@pytest.mark.parametrize(
    ("tex", "expected_text"),
    [
        (r"\mbox{count}(w)", "count(w)"),
        (r"x = 1 \tag{3.1}", "x=1(3.1)"),
        (r"x \tag*{甲}", "x甲"),
        (r"\begin{equation}\begin{split}a&=b\\&=c\end{split}\end{equation}", "a=b=c"),
        (r"\begin{align}a&=b\tag{2}\\&=c\nonumber\end{align}", "a=b(2)=c"),
        (r"\begin{eqnarray}a&=&b\end{eqnarray}", "a=b"),
        (r"\begin{alignat}{2}a&=b\end{alignat}", "a=b"),
        (r"\large x", "x"),
        (r"\text{\large a}", "a"),
        (r"\mbox{if $x>0$} \text{a_b}", "ifx>0a_b"),
        (r"\sum_{\substack{a\\b}}", "∑ab"),
        (r"\DeclareMathOperator*{\best}{best}\best_w", "bestw"),
        (r"\mathop{\rm best}\limits_w", "bestw"),
        (r"\newcommand{\P}[1]{P(#1)}\P{w}", "P(w)"),
        (r"\require{color}\color{#f00}x", "x"),
    ],
)
def test_formula_that_mathjax_accepts_is_converted(tex, expected_text):
    converter = FormulaConverter()
    math = turbohtml.parse_fragment(converter.convert(tex, display=True)).select_one("math")
    assert converter.errors == []
    assert "".join(math.text.replace("\N{FUNCTION APPLICATION}", "").split()) == expected_text


def test_size_switch_applies_to_the_end_of_its_group():
    mathml = FormulaConverter().convert(r"{\large a b} c", display=False)
    assert '<mrow style="font-size:120%;"><mi>a</mi><mi>b</mi></mrow><mi>c</mi>' in mathml


def test_unknown_command_is_reported_and_other_formulas_are_converted(exporter, output_directory):
    latex_output = new_output("display_data", {"text/latex": r"$\displaystyle \V$"})
    result = exporter(
        r"$\newcommand{\V}{|W|}$",
        r"$\nosuch{<b>}$ and $\V$",
        new_code_cell("Math(tex)", outputs=[latex_output]),
    )
    assert result.exit_code == 0
    [warning] = result.stderr.splitlines()
    assert "custom.ipynb" in warning
    assert r"$\nosuch{<b>}$" in warning
    page = parse_page(output_directory / "custom.html")
    assert page.select_one(".unconverted-formula").text == r"$\nosuch{<b>}$"
    assert [math.text for math in page.select("math")] == ["", "|W|", "|W|"]
