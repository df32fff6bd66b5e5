"""The errors and warnings of an export."""

import re

import pytest
from nbformat.v4 import new_code_cell, new_output

from tests.support.commands import invoke_command


@pytest.mark.parametrize("kind", ["site", "slides"])
def test_failed_and_unexecuted_cells_are_reported(exporter, output_directory, kind):
    error = new_output("error", ename="ZeroDivisionError", evalue="division by zero", traceback=[])
    failed_cell = new_code_cell("1 / 0", outputs=[error])
    failed_cell.metadata["slideshow"] = {"slide_type": "skip"}
    result = exporter("# Title", failed_cell, new_code_cell("a"), new_code_cell("b"), kind=kind)
    assert result.exit_code == 1
    assert re.search(r"custom\.ipynb\D+2 \(1 / 0\).+ZeroDivisionError", result.stderr)
    assert re.search(r"custom\.ipynb\D+3\D+1\D", result.stderr)  # cell 3, and 1 other
    assert (output_directory / "custom.html").is_file()

    failed_cell.metadata["tags"] = ["raises-exception"]
    assert exporter(failed_cell, kind=kind).exit_code == 0


def test_invalid_notebook_is_named_and_nothing_is_written(source_directory, output_directory):
    (source_directory / "custom.ipynb").write_text("not a notebook")
    result = invoke_command("export", "site", output_directory, "--from", source_directory)
    assert result.exit_code == 1
    assert re.search(r"custom\.ipynb.+JSON", result.stderr)
    assert not output_directory.exists()
