"""A widget that has a static HTML form, and is closed when its cell is run again.

ipywidgets keeps a reference to every widget, and IPython to every result. Without this class, each
run of a cell would leak its explorer, and that explorer's models, in the kernel and the browser.
"""

from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from nlpcourse.save_hook import HAS_STILL

_get_shell: Any = get_ipython
# For each open widget, the cells that created or displayed it: cell id -> execution id.
_open_widgets: dict["ManagedWidget", dict[str, str]] = {}


class ManagedWidget:
    """Wraps an ipywidgets `widget`. A saved notebook contains the result of `still` instead."""

    _closed_mimebundle: dict[str, str] | None = None

    def __init__(self, widget: Any) -> None:
        self.widget = widget
        self._register_current_cell()

    def plain(self) -> str:
        """Return the current view as plain text."""
        raise NotImplementedError

    def still(self) -> str:
        """Return the current view as HTML that needs no kernel."""
        raise NotImplementedError

    def close(self) -> None:
        """Close the widgets and free the data. Afterwards it displays as static HTML."""
        if self._closed_mimebundle is None:
            mimebundle = self._get_static_mimebundle()
            for value in vars(self).values():
                _close_recursively(value)
            vars(self).clear()
            self._closed_mimebundle = mimebundle
        _open_widgets.pop(self, None)

    def _get_static_mimebundle(self) -> dict[str, str]:
        return self._closed_mimebundle or {"text/plain": self.plain(), "text/html": self.still()}

    def __repr__(self) -> str:
        return self._closed_mimebundle["text/plain"] if self._closed_mimebundle else self.plain()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        if self._closed_mimebundle:
            return self._closed_mimebundle, {}
        self._register_current_cell()
        mimebundle = {**self.widget._repr_mimebundle_(), **self._get_static_mimebundle()}
        return mimebundle, {HAS_STILL: True}

    def _register_current_cell(self) -> None:
        if execution := _get_current_execution():
            cell_id, execution_id = execution
            _open_widgets.setdefault(self, {})[cell_id] = execution_id
            # IPython ignores a repeated registration.
            _get_shell().events.register("post_run_cell", _close_replaced_widgets)


def _get_current_execution() -> tuple[str, str] | None:
    """Return `(cell_id, execution_id)` for the running cell, or None in a script."""
    request = getattr(_get_shell(), "parent_header", None) or {}
    cell_id = request.get("metadata", {}).get("cellId")
    return (cell_id, request["header"]["msg_id"]) if cell_id else None


def _close_replaced_widgets(_: object) -> None:
    """Close each widget that no cell displays, unless a user's variable refers to it."""
    cell_id, execution_id = _get_current_execution() or ("", "")
    variables = _get_shell().user_ns.items()
    referenced_ids = {id(value) for name, value in variables if not name.startswith("_")}
    for managed_widget, execution_ids in list(_open_widgets.items()):
        if execution_ids.get(cell_id, execution_id) != execution_id:
            del execution_ids[cell_id]
        if not execution_ids and id(managed_widget) not in referenced_ids:
            managed_widget.close()


def _close_recursively(value: object) -> None:
    if isinstance(value, ManagedWidget):
        value.close()
    elif isinstance(value, list | tuple):
        for item in value:
            _close_recursively(item)
    elif isinstance(value, widgets.Widget):
        _close_recursively([getattr(value, name, None) for name in ("children", "layout", "style")])
        value.close()
