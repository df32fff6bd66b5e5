"""Display a result, hint or solution whose call is not the last expression of its cell."""

import dis
import sys
from types import FrameType
from typing import TypeVar

from IPython.core.getipython import get_ipython
from IPython.display import display

Result = TypeVar("Result")


def display_if_discarded(result: Result) -> Result:
    """Return `result`. In IPython, first display it if the caller's caller does not use it."""
    if get_ipython() is not None and is_result_discarded(sys._getframe(2)):
        display(result)
    return result


def is_result_discarded(frame: FrameType) -> bool:
    """Return whether the call that `frame` is making is a statement whose value is dropped.

    A cell's last expression is not: it is compiled to pass its value to the display hook.
    """
    instructions = dis.get_instructions(frame.f_code)
    opnames = (
        instruction.opname for instruction in instructions if instruction.offset > frame.f_lasti
    )
    return next(opnames, "") == "POP_TOP"
