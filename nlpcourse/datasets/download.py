"""Downloading and caching of a benchmark's files, each verified against its SHA-256 checksum."""

import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

import pooch
from tqdm import tqdm

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.datasets.catalogue import RemoteFile, look_up

MIRROR_VARIABLE = "NLPCOURSE_DATA_MIRROR"
CACHE_VARIABLE = "NLPCOURSE_DATA_CACHE"
# Short, so that an offline lesson continues promptly.
CONNECT_TIMEOUT_SECONDS = 2.5
READ_TIMEOUT_SECONDS = 8

_failed_hosts: set[str] = set()


class DatasetUnavailableError(OSError):
    """No source supplied a copy of a dataset's file with the expected checksum."""


def get_cache_directory() -> Path:
    """Return the directory in which downloads are kept."""
    return Path(os.environ.get(CACHE_VARIABLE) or pooch.os_cache("nlpcourse")).expanduser()


def get_mirror_directory() -> Path | None:
    """Return the mirror's directory, or None if the mirror is unset or is a URL."""
    mirror = os.environ.get(MIRROR_VARIABLE, "")
    if not mirror or urlsplit(mirror).scheme in ("http", "https"):
        return None
    return Path(mirror).expanduser()


def is_ready(name: str) -> bool:
    """Return whether the dataset `name` would load without a download."""
    files = look_up(name).files
    directory = (get_mirror_directory() or get_cache_directory()) / name
    return all(_has_valid_checksum(directory / file.name, file) for file in files)


def fetch(name: str, to: str | Path | None = None) -> list[Path]:
    """Return the paths of the files of the dataset `name`, downloading any missing or corrupt one.

    Args:
        name: A name in `CATALOGUE`.
        to: A directory to fill, in a mirror's layout. By default a mirror directory is read in
            place, and downloads go to the cache.
    """
    files = look_up(name).files
    mirror_directory = get_mirror_directory()
    directory = Path(to or mirror_directory or get_cache_directory()).expanduser() / name
    for file in files:
        if _has_valid_checksum(directory / file.name, file):
            continue
        if mirror_directory:
            _copy_from_mirror(mirror_directory, name, file, directory)
        else:
            _download_from_any_host(name, file, directory)
    return [directory / file.name for file in files]


def _has_valid_checksum(path: Path, file: RemoteFile) -> bool:
    return path.is_file() and pooch.file_hash(str(path)) == file.sha256


def _copy_from_mirror(
    mirror_directory: Path, dataset_name: str, file: RemoteFile, output_directory: Path
) -> None:
    source_path = mirror_directory / dataset_name / file.name
    if not _has_valid_checksum(source_path, file):
        message = (
            N_("{file} is damaged in {variable}={directory!r}. Copy it there again.")
            if source_path.is_file()
            else N_("{file} is missing from {variable}={directory!r}. Copy it there.")
        )
        raise DatasetUnavailableError(
            gettext(
                message,
                file=f"{dataset_name}/{file.name}",
                variable=MIRROR_VARIABLE,
                directory=str(mirror_directory),
            )
        )

    def copy_file(source: str, destination: str, _: object) -> None:
        shutil.copyfile(source, destination)

    _retrieve_file(str(source_path), file, output_directory, copy_file)


def _download_from_any_host(dataset_name: str, file: RemoteFile, output_directory: Path) -> None:
    relative_path = f"{dataset_name}/{file.name}"
    mirror_url = os.environ.get(MIRROR_VARIABLE, "").rstrip("/")
    urls = [f"{mirror_url}/{relative_path}"] if mirror_url else file.list_public_urls()
    causes = []
    # A host that has already failed is tried last, so that it does not delay every file.
    for url in sorted(urls, key=lambda url: _get_host(url) in _failed_hosts):
        try:
            _download_file(url, file, output_directory)
        except (OSError, ValueError) as error:
            _failed_hosts.add(_get_host(url))
            causes.append(_describe_failure(error, _get_host(url)))
        else:
            return
    summary = gettext("Cannot download {file}.", file=relative_path)
    raise DatasetUnavailableError(" ".join([summary, *causes]))


def _get_host(url: str) -> str:
    return urlsplit(url).hostname or ""


def _describe_failure(error: OSError | ValueError, host: str) -> str:
    response = getattr(error, "response", None)
    if response is not None:
        return gettext("{host} returned HTTP error {code}.", host=host, code=response.status_code)
    if not isinstance(error, OSError):  # pooch raises ValueError for a checksum mismatch
        return gettext("{host} sent a damaged file, with the wrong SHA-256 checksum.", host=host)
    if error.filename:
        return gettext("Cannot write {path} ({cause}).", path=error.filename, cause=error.strerror)
    return gettext("The connection to {host} failed.", host=host)


def _download_file(url: str, file: RemoteFile, output_directory: Path) -> None:
    with tqdm(
        desc=file.name,
        total=file.bytes,
        unit="B",
        unit_scale=True,
        leave=False,
        delay=0.1,  # so that a quick failure draws no bar
        file=sys.stdout,  # Jupyter displays stderr in red
    ) as progress_bar:
        timeout = CONNECT_TIMEOUT_SECONDS, READ_TIMEOUT_SECONDS
        downloader = pooch.HTTPDownloader(progressbar=progress_bar, timeout=timeout)
        _retrieve_file(url, file, output_directory, downloader)


def _retrieve_file(
    source: str, file: RemoteFile, output_directory: Path, downloader: Callable[..., object]
) -> None:
    """Write `source` to a temporary file, which pooch renames only if its checksum matches."""
    pooch.get_logger().setLevel("WARNING")
    output_directory.mkdir(parents=True, exist_ok=True)
    path = pooch.retrieve(source, file.sha256, file.name, output_directory, downloader=downloader)
    Path(path).chmod(0o644)  # a temporary file is private, but a mirror is shared by all students
