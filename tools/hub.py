"""Runs JupyterHub on loopback. Its users share one system account, so it is for tests only."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.request import urlopen

import psutil

PROXY_COMMAND = "configurable-http-proxy"
START_TIMEOUT_SECONDS = 300  # a whole class may start its servers on two cores


@dataclass(frozen=True)
class Hub:
    """A running JupyterHub.

    Args:
        url: Its public URL.
        token: An API token that can create users, start their servers, and access them.
        homes: The parent of the users' home directories.
        process: The hub's process.
    """

    url: str
    token: str
    homes: Path
    process: psutil.Process

    def list_servers(self) -> list[psutil.Process]:
        """Return the processes of the single-user servers."""
        return [child for child in self.process.children() if "JUPYTERHUB_USER" in child.environ()]

    def list_own_processes(self) -> list[psutil.Process]:
        """Return the processes of the hub and its proxy."""
        servers = self.list_servers()
        return [self.process, *(child for child in self.process.children() if child not in servers)]


@contextmanager
def run_hub(directory: Path, environment: Mapping[str, str], *options: str) -> Iterator[Hub]:
    """Run a hub, and stop it and all its servers on exit.

    Args:
        directory: Holds its configuration, its log and the home directories.
        environment: The environment variables of each single-user server.
        options: Further command-line options for JupyterHub.
    """
    token, homes = secrets.token_hex(), directory / "homes"
    config = _build_config(homes, token, environment)
    config_path, log_path = directory / "jupyterhub_config.json", directory / "log"
    config_path.touch(0o600)
    config_path.write_text(json.dumps(config), encoding="utf-8")
    with log_path.open("w") as log_file:
        command = [sys.executable, "-m", "jupyterhub", "-f", str(config_path), *options]
        process = psutil.Popen(command, cwd=directory, stdout=log_file, stderr=subprocess.STDOUT)
    hub = Hub(config["JupyterHub"]["bind_url"], token, homes, process)
    try:
        deadline = time.monotonic() + START_TIMEOUT_SECONDS
        while not _is_reachable(f"{hub.url}hub/health"):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(log_path.read_text(encoding="utf-8"))
            time.sleep(0.2)
        yield hub
    finally:
        _stop_hub(process)


def _build_config(homes: Path, token: str, environment: Mapping[str, str]) -> dict[str, Any]:
    public_url, api_url, proxy_api_url = _find_unused_urls(3)
    scopes = ["admin:users", "admin:servers", "access:servers"]
    return {
        "JupyterHub": {
            "bind_url": f"{public_url}/",
            "hub_bind_url": api_url,
            "authenticator_class": "null",
            "spawner_class": "simple",
            "services": [{"name": "teacher", "api_token": token}],
            "load_roles": [{"name": "teacher", "scopes": scopes, "services": ["teacher"]}],
        },
        "ConfigurableHTTPProxy": {"api_url": proxy_api_url, "command": [PROXY_COMMAND]},
        "SimpleLocalProcessSpawner": {"home_dir_template": f"{homes}/{{username}}"},
        "Spawner": {
            "ip": "127.0.0.1",
            "cmd": [sys.executable, "-m", "jupyterhub.singleuser"],
            "args": ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else [],
            "environment": dict(environment),
            "http_timeout": START_TIMEOUT_SECONDS,
        },
    }


def _find_unused_urls(count: int) -> list[str]:
    with ExitStack() as stack:  # the sockets are open at the same time, so their ports differ
        listeners = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [f"http://127.0.0.1:{listener.getsockname()[1]}" for listener in listeners]


def _is_reachable(url: str) -> bool:
    try:
        with urlopen(url, timeout=5):
            return True
    except OSError:
        return False


def _stop_hub(hub_process: psutil.Popen) -> None:
    """Terminate the hub, which stops its servers and kernels. Kill any descendant that remains."""
    if hub_process.poll() is not None:
        return
    processes = [hub_process, *hub_process.children(recursive=True)]
    hub_process.terminate()
    psutil.wait_procs([hub_process], timeout=60)
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(processes, timeout=10)
