"""The console's encoding."""

import os
import subprocess
import sys

import pytest


@pytest.mark.slow
def test_unencodable_characters_are_escaped(tmp_path):
    command = [sys.executable, "-m", "nlpcourse", "exam", "--topics", "3.1", "--out", "考试"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    process = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
    assert process.returncode == 0, process.stderr
    assert rb"\u8003\u8bd5" in process.stdout
    assert (tmp_path / "考试" / "paper-A.html").is_file()
