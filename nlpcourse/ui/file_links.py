"""Links that open files in JupyterLab, for use among an explorer's controls."""

import os
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

import ipywidgets as widgets

from nlpcourse.core.i18n import gettext
from nlpcourse.ui.views import escape
from nlpcourse.working import MATHJAX_IGNORE_CLASSES


def get_notebook_directory() -> Path:
    """Return the directory of the running notebook, or the working directory in a script."""
    notebook_path = Path(os.environ.get("JPY_SESSION_NAME", ""))
    return notebook_path.parent if notebook_path.is_absolute() else Path.cwd()


class FileLinks(widgets.Output):  # type: ignore[misc]
    """A row of links to files under `directory`.

    JupyterLab resolves a relative link in an Output widget, but not in an HTML widget. It cannot
    open a file outside its root, so `directory` must be within the notebook's directory.
    """

    def __init__(self, directory: Path) -> None:
        super().__init__(layout={"min_height": "28px"})
        self._directory = directory.expanduser().absolute()
        self._notebook_directory = get_notebook_directory()

    def show(self, paths_by_label: Mapping[str, str]) -> None:
        """Display a link for each item of `paths_by_label`. Paths are relative to the directory."""
        prefix = self._find_relative_directory()
        if prefix is None:
            message = gettext(
                "These files have no links, because {directory} is not a directory beside "
                "this notebook. Copy or unpack them there to open them in JupyterLab.",
                directory=self._directory,
            )
            markup = escape(message)
        else:
            links = [
                # Without "./", JupyterLab would parse a name with a colon as a URL.
                f'<a href="./{quote((prefix / path).as_posix())}">{escape(label)}</a>'
                for label, path in paths_by_label.items()
            ]
            markup = gettext("Open: {links}", links=" · ".join(links)) if links else ""
        data = {"text/html": f'<div class="{MATHJAX_IGNORE_CLASSES}">{markup}</div>'}
        self.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)

    def _find_relative_directory(self) -> Path | None:
        """Return the directory relative to the notebook's, or None if it is not within that."""
        if not self._directory.is_dir():
            return None
        for directory, root in (
            (self._directory, self._notebook_directory),
            (self._directory.resolve(), self._notebook_directory.resolve()),
        ):
            # The unresolved pair comes first, so that a symbolic link beside the notebook works.
            if directory.is_relative_to(root) and ".." not in directory.parts:
                return directory.relative_to(root)
        return None
