"""Downloads, from a test server on the loopback interface."""

import hashlib
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from typer.testing import CliRunner

from nlpcourse import datasets, explore
from nlpcourse.cli import app
from nlpcourse.datasets import download, loading
from nlpcourse.datasets.catalogue import Dataset, RemoteFile
from nlpcourse.ui import deferred_output

CONTENT = b"toy data\n" * 500
URL = "https://raw.githubusercontent.com/owner/repo/abc123/data/toy.txt"
TOY_FILE = RemoteFile("toy.txt", URL, len(CONTENT), hashlib.sha256(CONTENT).hexdigest())
INVALID_BODIES = {"truncated": CONTENT[:99], "corrupt": CONTENT.upper()}


class ToyRequestHandler(BaseHTTPRequestHandler):
    """Serves CONTENT, with the fault that `server.mode` selects."""

    def do_GET(self):
        self.server.requested_paths.append(self.path)
        mode = "missing" if "broken" in self.path else self.server.mode
        self.send_response(404 if mode == "missing" else 200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        if mode == "concurrent":
            self.server.barrier.wait(10)
        if mode == "slow":
            time.sleep(0.3)
        self.wfile.write(INVALID_BODIES.get(mode, CONTENT))

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), ToyRequestHandler) as server:
        server.mode, server.requested_paths = "normal", []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setitem(datasets.CATALOGUE, "toy", Dataset("toy", "A toy", (TOY_FILE,)))
        monkeypatch.setitem(loading._READERS, "toy", lambda path: path.read_bytes())
        monkeypatch.setenv(download.MIRROR_VARIABLE, server.url)
        monkeypatch.setenv(download.CACHE_VARIABLE, str(tmp_path / "cache"))
        yield server
        server.shutdown()


def list_file_names(directory):
    return [path.name for path in directory.rglob("*") if path.is_file()]


def test_a_file_is_downloaded_once_with_a_progress_bar(server, capsys):
    server.mode = "slow"
    assert not datasets.is_ready("toy")
    assert datasets.load("toy") == datasets.load("toy") == CONTENT
    assert server.requested_paths == ["/toy/toy.txt"]
    assert datasets.is_ready("toy")
    assert "%|" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("mode", "cause"), [("missing", "404"), ("corrupt", "SHA-256"), ("truncated", "connection")]
)
def test_a_failed_download_is_not_cached_and_a_retry_succeeds(server, tmp_path, mode, cause):
    server.mode = mode
    with pytest.raises(datasets.DatasetUnavailableError, match=f"toy/toy.txt.*{cause}"):
        datasets.load("toy")
    assert list_file_names(tmp_path) == []
    server.mode = "normal"
    assert datasets.load("toy") == CONTENT


def test_a_corrupt_cached_file_is_replaced(server):
    datasets.fetch("toy")[0].write_text("corrupt")
    assert datasets.load("toy") == CONTENT


def test_the_next_public_url_is_tried_after_a_failure(server, monkeypatch):
    assert TOY_FILE.list_public_urls()[1:] == [
        "https://fastly.jsdelivr.net/gh/owner/repo@abc123/data/toy.txt",
        "https://cdn.jsdelivr.net/gh/owner/repo@abc123/data/toy.txt",
    ]
    loopback_urls = [f"{server.url}/broken", f"{server.url}/ok"]
    monkeypatch.setattr(RemoteFile, "list_public_urls", lambda _: loopback_urls)
    monkeypatch.delenv(download.MIRROR_VARIABLE)
    assert datasets.load("toy") == CONTENT
    assert server.requested_paths == ["/broken", "/ok"]


def test_a_mirror_directory_is_the_only_source(server, tmp_path, monkeypatch):
    mirror_directory, output_directory = tmp_path / "镜像 one", tmp_path / "two"
    result = CliRunner().invoke(app, ["data", "fetch", "toy", "--to", str(mirror_directory)])
    assert result.exit_code == 0
    monkeypatch.setenv(download.MIRROR_VARIABLE, str(mirror_directory))
    mirrored_path = mirror_directory / "toy" / "toy.txt"
    assert datasets.fetch("toy") == [mirrored_path]
    assert datasets.fetch("toy", to=output_directory)[0].read_bytes() == CONTENT
    mirrored_path.write_text("corrupt")
    result = CliRunner().invoke(app, ["data", "fetch", "toy"])
    assert (result.exit_code, len(server.requested_paths)) == (1, 1)
    assert f"damaged in {download.MIRROR_VARIABLE}=" in result.output


def test_an_offline_lesson_gets_a_notice_with_a_retry_button(server, monkeypatch):
    displayed = []
    monkeypatch.setattr(deferred_output, "display", displayed.append)
    server.mode = "missing"
    notice = explore.at_full_size("toy", len)
    assert "toy/toy.txt" in notice._repr_mimebundle_()[0]["text/html"]
    notice.button.click()
    server.mode = "normal"
    displayed[0].button.click()
    assert displayed[1] == len(CONTENT)


def test_a_timeout_or_a_refused_connection_raises(server, tmp_path, monkeypatch):
    server.mode = "slow"
    with socket.socket() as closed_socket, monkeypatch.context() as patch:
        closed_socket.bind(("127.0.0.1", 0))  # reserved by this test, and not listening
        patch.setattr(download, "READ_TIMEOUT_SECONDS", 0.05)
        for url in (server.url, f"http://127.0.0.1:{closed_socket.getsockname()[1]}"):
            patch.setenv(download.MIRROR_VARIABLE, url)
            with pytest.raises(datasets.DatasetUnavailableError, match=r"connection.*127\.0\.0\.1"):
                datasets.load("toy")
    assert list_file_names(tmp_path) == []
    assert datasets.load("toy") == CONTENT


def test_concurrent_downloads_leave_one_valid_file(server, tmp_path):
    server.mode, server.barrier = "concurrent", threading.Barrier(2)
    with ThreadPoolExecutor(2) as executor:
        assert list(executor.map(datasets.load, ["toy", "toy"])) == [CONTENT, CONTENT]
    assert len(server.requested_paths) == 2
    assert list_file_names(tmp_path) == ["toy.txt"]
