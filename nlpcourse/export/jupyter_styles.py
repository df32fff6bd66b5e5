"""Extracts from JupyterLab's style sheet the rules that a notebook's cells use."""

import re

from jupyterlab_pygments import JupyterStyle
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

_COMMENT_OR_ICON = re.compile(r"/\*.*?\*/|--jp-icon-[\w-]+: url\(data:[^)]*\);", re.DOTALL)
_INNERMOST_RULE = re.compile(r"(?<=[{}])(?P<selectors>[^{}@]+)\{[^{}]*\}")
_PSEUDO_CLASS_ARGUMENTS = re.compile(r"\([^()]*\)")
# A class of the application around the cells: its menus, dialogs, file browser and so on.
_APPLICATION_CLASS = re.compile(
    r"\.(lm-|jp-(?!Cell|CodeCell|CodeMirror|Collapser|Editor|Input|Markdown|Notebook|Output|Raw"
    r"|Rendered|mod-))"
)


def build_jupyter_style_sheet() -> str:
    """Return the CSS of cells, outputs and syntax highlighting, in the light theme."""
    environment = HTMLExporter().environment
    style_sheet = "\n".join(
        environment.get_template(f"static/{name}.css").render() for name in ("index", "theme-light")
    )
    licence_notice = "/* Copyright (c) Jupyter Development Team. Modified BSD License. */"
    cell_rules = _INNERMOST_RULE.sub(_filter_rule, _COMMENT_OR_ICON.sub("", style_sheet))
    syntax_rules = HtmlFormatter(style=JupyterStyle).get_style_defs(".highlight")
    return "\n".join([licence_notice, cell_rules, syntax_rules])


def _filter_rule(rule: re.Match[str]) -> str:
    selectors = _PSEUDO_CLASS_ARGUMENTS.sub("", rule["selectors"]).split(",")
    return "" if all(map(_APPLICATION_CLASS.search, selectors)) else rule[0]
