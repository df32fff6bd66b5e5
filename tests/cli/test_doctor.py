"""`nlpcourse doctor`."""

import json

from nlpcourse import checkup
from nlpcourse.datasets.download import CACHE_VARIABLE, MIRROR_VARIABLE
from tests.support.commands import invoke_command


def list_statuses(result):
    return [line.split()[0] for line in result.output.splitlines()]


def test_missing_benchmarks_are_not_a_failure(monkeypatch, tmp_path, pseudo_locale):
    monkeypatch.delenv(MIRROR_VARIABLE)
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path))
    result = invoke_command("doctor")
    assert result.exit_code == 0, result.output
    assert set(list_statuses(result)) == {"ok"}
    assert "cranfield" in result.output


def test_each_failure_gives_the_command_that_fixes_it(monkeypatch, tmp_path):
    kernelspec_path = tmp_path / "kernels/python3/kernel.json"
    kernelspec_path.parent.mkdir(parents=True)
    kernelspec_path.write_text('{"argv": ["/elsewhere/python"], "display_name": "x"}')
    server_config = {"ServerApp": {"jpserver_extensions": {"nlpcourse.save_hook": False}}}
    (tmp_path / "jupyter_server_config.json").write_text(json.dumps(server_config))
    for variable in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH", MIRROR_VARIABLE):
        monkeypatch.setenv(variable, str(tmp_path))
    result = invoke_command("doctor")
    assert result.exit_code == 1
    for command in ("kernelspec remove", "extension enable", "data fetch --to"):
        assert command in result.output


def test_missing_notebook_is_a_failure(monkeypatch, tmp_path):
    monkeypatch.setattr(checkup, "list_lesson_paths", lambda: [tmp_path / "absent.ipynb"])
    assert not checkup.checkup().healthy
