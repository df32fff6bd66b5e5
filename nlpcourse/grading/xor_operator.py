"""Detect `^` typed as a power. Python evaluates it as XOR, so only the source code reveals it."""

import ast
import inspect
import linecache
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from numbers import Real
from types import FrameType
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.grading.results import CheckResult, Outcome
from nlpcourse.ui.prose import notice

XOR_ADVICE = N_("In Python, `^` is not a power: it is XOR (异或). Write `**`, as in `2**3`.")


def diagnose_xor(result: CheckResult, answer: Any, frame: FrameType) -> CheckResult:
    """Return `result`, with `XOR_ADVICE` if `frame` computed the incorrect `answer` with `^`."""
    if result.outcome == Outcome.INCORRECT and isinstance(answer, Real) and has_xor_argument(frame):
        return replace(result, message=gettext(XOR_ADVICE))
    return result


def has_xor_argument(frame: FrameType) -> bool:
    """Return whether `^` computed an argument of the call that `frame` is making.

    Variables are followed to their latest assignments, in this source and in earlier cells.
    """
    positions = islice(frame.f_code.co_positions(), frame.f_lasti // 2, None)
    _, end_line, _, end_column = next(positions)
    source = "".join(linecache.getlines(frame.f_code.co_filename))
    earlier_cells = getattr(get_ipython(), "user_ns", {}).get("_ih", [])[:-1]
    return _is_xor_call(source, (end_line, end_column), tuple(earlier_cells))


@lru_cache(maxsize=64)  # a loop checks many answers from one line
def _is_xor_call(source: str, call_end: tuple[Any, Any], earlier_cells: tuple[str, ...]) -> bool:
    if not any("^" in text for text in (source, *earlier_cells)):
        return False
    for call in _parse_nodes(source):
        if isinstance(call, ast.Call) and (call.end_lineno, call.end_col_offset) == call_end:
            assignments = [node for cell in earlier_cells for node in _list_assignments(cell)]
            assignments += [
                node for node in _list_assignments(source) if node.lineno <= call.lineno
            ]
            return _depends_on_xor([*call.args, *call.keywords], assignments)
    return False


def has_xor_in_body(function: Any) -> bool:
    """Return whether the source of `function` uses `^`. Without source, return False."""
    try:
        source = textwrap.dedent(inspect.getsource(function))
    except (OSError, TypeError):
        return False
    return any(isinstance(node, ast.BitXor) for node in _parse_nodes(source))


def install_xor_advice() -> None:
    """In IPython, explain the TypeError of `0.5^2`, which stops a cell before `check` runs."""
    if (shell := get_ipython()) is not None:
        shell.events.register("post_run_cell", _explain_xor_error)


def _explain_xor_error(result: Any) -> None:
    error = getattr(result, "error_in_exec", None)
    if isinstance(error, TypeError) and "unsupported operand type(s) for ^" in str(error):
        display(notice(gettext("Did you mean a power?"), gettext(XOR_ADVICE)))


def _depends_on_xor(arguments: list[ast.AST], assignments: list[Any]) -> bool:
    nodes = [node for argument in arguments for node in ast.walk(argument)]
    names = _get_names(nodes, ast.Load)
    for assignment in reversed(assignments):
        assignment_nodes = list(ast.walk(assignment))
        if targets := names & _get_names(assignment_nodes, ast.Store):
            nodes += assignment_nodes
            if not isinstance(assignment, ast.AugAssign):
                names -= targets
            names |= _get_names(assignment_nodes, ast.Load)
    return any(isinstance(node, ast.BitXor) for node in nodes)


def _get_names(nodes: list[ast.AST], context: type[ast.expr_context]) -> set[str]:
    return {
        node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, context)
    }


def _list_assignments(source: str) -> list[ast.stmt]:
    types = ast.Assign | ast.AugAssign | ast.AnnAssign
    assignments: list[ast.stmt] = [node for node in _parse_nodes(source) if isinstance(node, types)]
    return sorted(assignments, key=lambda node: node.lineno)


def _parse_nodes(source: str) -> Iterator[ast.AST]:
    try:
        with warnings.catch_warnings(action="ignore"):  # they were shown when the cell ran
            return ast.walk(ast.parse(source))
    except (SyntaxError, ValueError):  # the history also holds cells that did not compile
        return iter(())
