"""Displays an exception from the package as its message, with the traceback collapsed."""

import traceback
from types import TracebackType
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from nlpcourse.core.i18n import gettext
from nlpcourse.ui.views import Html, escape

_PACKAGE_NAME = __name__.partition(".")[0]
_get_shell: Any = get_ipython


def install_error_handler() -> None:
    """Route IPython's exceptions to `show_error`, unless the user has set a handler."""
    shell = _get_shell()
    if shell is not None and not shell.custom_exceptions:
        shell.set_custom_exc((Exception,), _handle_exception)


def _handle_exception(_shell: Any, _type: type, error: Exception, *_: Any, **__: Any) -> None:
    show_error(error)


def show_error(error: BaseException) -> None:
    """Display `error`, which is being handled. One from the user's code keeps its traceback."""
    shell = _get_shell()
    if shell is None:
        raise error
    if not is_raised_by_package(error.__traceback__):
        shell.showtraceback()
        return
    traceback_text = "".join(traceback.format_exception(error))
    # IPython's hook for an exception's text. It is removed again, so that %tb still works.
    vars(error)["_render_traceback_"] = lambda: [f"{type(error).__name__}: {error}"]
    shell.showtraceback()
    del vars(error)["_render_traceback_"]
    summary = escape(gettext("Traceback"))
    markup = f"<details><summary>{summary}</summary><pre>{escape(traceback_text)}</pre></details>"
    display(Html(markup, gettext("Run %tb to see the traceback.")))


def is_raised_by_package(stack: TracebackType | None) -> bool:
    """Return whether the innermost frame of `stack`, ignoring libraries, is in this package."""
    for frame, _ in reversed(list(traceback.walk_tb(stack))):
        module_name: str = frame.f_globals.get("__name__", "").partition(".")[0]
        if module_name in ("__main__", _PACKAGE_NAME):
            return module_name == _PACKAGE_NAME
    return False
