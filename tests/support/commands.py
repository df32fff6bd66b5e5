"""Runs the `nlpcourse` command in the test's process."""

import re

from typer.testing import CliRunner

from nlpcourse.cli import app


def invoke_command(*arguments):
    # A wide console keeps Typer from wrapping a path or a URL in an error message.
    return CliRunner().invoke(app, list(map(str, arguments)), env={"COLUMNS": "500"})


def strip_colours(output):
    """Remove the ANSI codes that Typer adds on GitHub Actions."""
    return re.sub(r"\x1b\[[\d;]*m", "", output)
