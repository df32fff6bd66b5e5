"""The files at a path, which may be one file, a directory or a zip archive."""

import io
import os
import re
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import filterfalse
from pathlib import Path, PurePosixPath
from textwrap import shorten
from typing import NamedTuple, TypeVar

from nlpcourse.core.i18n import gettext, ngettext
from nlpcourse.text.files import MAX_FILE_BYTES, FilePath, check_size, decode_bytes, resolve_path

MAX_FILE_COUNT = 60_000
_MAX_FILE_LIST_LENGTH = 500  # characters, in the notice about unused files
_BINARY_SUFFIXES = (".xlsx", ".pdf", ".docx")
_SEPARATELY_LIMITED_SUFFIXES = (".pdf", ".docx")  # each such file may have MAX_FILE_BYTES
# ~$ marks Office's lock files. The directories hold copies of the pages, or third-party files.
_IGNORED_NAME_PATTERN = re.compile(r"\.|~\$|(_site|_sources|__MACOSX|node_modules|site-packages)$")
_SURROGATE_ESCAPE_PATTERN = re.compile("[\udc80-\udcff]")
_ZIP_ENCRYPTED_FLAG = 0x1
_ZIP_UTF8_FLAG = 0x800  # without it, an entry's name is in the encoding of the system that made it

_Content = TypeVar("_Content")


class SourceFile(NamedTuple):
    """A file on disk or in a zip archive, which is read on demand.

    Args:
        name: Its path relative to the directory or archive, such as "notes/cats.md".
        path: Its whole path, for error messages.
        size: Its size in bytes, uncompressed.
        load: A function that returns its contents.
    """

    name: str
    path: Path
    size: int
    load: Callable[[], bytes]

    @property
    def suffix(self) -> str:
        """The file extension in lower case, with its dot."""
        return self.path.suffix.lower()

    def read_bytes(self) -> bytes:
        """Return the contents. Raise `ValueError` if they exceed `MAX_FILE_BYTES`."""
        check_size(self.size, self.path)
        return self.load()

    def read_text(self, encoding: str | None) -> str:
        """Return the contents decoded with `encoding`, which is detected if it is None."""
        return decode_bytes(self.read_bytes(), self.path, encoding)


def print_notice(message: str) -> None:
    """Print `message`, with escapes for any characters that stdout cannot encode."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(message.encode(encoding, "backslashreplace").decode(encoding))


def read_files(
    all_files: list[SourceFile],
    selected_files: list[SourceFile],
    read_file: Callable[[SourceFile, str | None], _Content],
    encoding: str | None,
) -> dict[str, _Content]:
    """Read `selected_files`, and print a notice about each file that is skipped.

    A file that cannot be read is skipped. If none can be read, the largest one's error is raised.

    Args:
        all_files: Every file at the user's path.
        selected_files: Those to read: at least one.
        read_file: A function of a file and `encoding`.
        encoding: The encoding of the text files, or None to detect it.

    Returns:
        The result of `read_file`, by file name.
    """
    _check_selection(selected_files, encoding)
    contents, errors = {}, {}
    for file in selected_files:
        try:
            contents[file.name] = read_file(file, encoding)
        except (ValueError, OSError) as error:
            errors[file.name] = error
    if errors and not contents:
        largest_file = max(selected_files, key=lambda file: file.size)  # probably the main one
        raise errors[largest_file.name]
    for name, cause in errors.items():
        print_notice(gettext("Skipped {name}: {error}", name=name, error=cause))
    unused_names = sorted({file.name for file in all_files} - {*contents, *errors})
    if unused_names:
        print_notice(
            ngettext(
                "Skipped {count:,} unused file: {names}",
                "Skipped {count:,} unused files: {names}",
                len(unused_names),
                names=shorten(", ".join(unused_names), _MAX_FILE_LIST_LENGTH),
            )
        )
    return contents


def _check_selection(files: list[SourceFile], encoding: str | None) -> None:
    if encoding and all(file.suffix in _BINARY_SUFFIXES for file in files):
        raise ValueError(
            gettext(
                "path={path!r} is not a text file. Remove encoding={encoding!r}.",
                path=str(files[0].path),
                encoding=encoding,
            )
        )
    total_bytes = sum(
        file.size for file in files if file.suffix not in _SEPARATELY_LIMITED_SUFFIXES
    )
    if len(files) > MAX_FILE_COUNT or total_bytes > MAX_FILE_BYTES:
        raise ValueError(
            gettext(
                "The input that includes path={path!r} is over the limit of {max_count:,} files or "
                "{max_megabytes} MB (files: {file_count:,}; size: {megabytes:,.0f} MB). "
                "Pass a smaller part of it.",
                path=str(files[-1].path),
                max_count=MAX_FILE_COUNT,
                max_megabytes=MAX_FILE_BYTES // 10**6,
                file_count=len(files),
                megabytes=total_bytes / 10**6,
            )
        )


@contextmanager
def convert_parser_errors(path: Path) -> Iterator[None]:
    """Convert any exception from a third-party parser into a `ValueError` that names `path`."""
    try:
        yield
    except Exception as error:
        raise ValueError(
            gettext(
                "Cannot parse path={path!r}: it is damaged, truncated, encrypted, or not in the "
                "format of its extension. Open it and save it again.",
                path=str(path),
            )
        ) from error


def open_zip(file: SourceFile, check_unpacked_size: bool = True) -> zipfile.ZipFile:
    """Open `file`, a zip, xlsx or docx, in memory.

    With `check_unpacked_size`, raise `ValueError` if its entries total over `MAX_FILE_BYTES`.
    """
    stream = io.BytesIO(file.read_bytes())
    with convert_parser_errors(file.path):
        archive = zipfile.ZipFile(stream)
    if check_unpacked_size:
        check_size(sum(entry.file_size for entry in archive.infolist()), file.path)
    return archive


def is_directory_or_zip(path: FilePath) -> bool:
    """Return whether `path` is a directory or a zip archive. It must exist."""
    return resolve_path(path).is_dir() or Path(path).suffix.lower() == ".zip"


def list_files(path: FilePath) -> list[SourceFile]:
    """Return the file at `path`, or all files in that directory or zip, sorted by name."""
    path = resolve_path(path)
    if not is_directory_or_zip(path):
        return [_describe_disk_file(path, path.parent)]
    files = _list_directory(path) if path.is_dir() else _list_zip(path)
    return sorted(_remove_page_resources(files))


def _remove_page_resources(files: list[SourceFile]) -> list[SourceFile]:
    """Drop X_files/ and X.files/, where a browser or Word saves the resources of X.html."""
    stems = [file.name.rpartition(".")[0] for file in files if file.suffix in (".htm", ".html")]
    prefixes = tuple(stem + ending for stem in stems for ending in ("_files/", ".files/"))
    # The substring test is only a fast filter, since a site may have thousands of prefixes.
    return [
        file for file in files if not ("files/" in file.name and file.name.startswith(prefixes))
    ]


def _describe_disk_file(path: Path, root: Path) -> SourceFile:
    return SourceFile(path.relative_to(root).as_posix(), path, path.stat().st_size, path.read_bytes)


def _list_directory(root: Path) -> list[SourceFile]:
    def report_error(error: OSError) -> None:
        print_notice(gettext("Skipped a directory: {error}", error=error))

    files = []
    for directory, subdirectory_names, file_names in os.walk(root, onerror=report_error):
        subdirectory_names[:] = filterfalse(_IGNORED_NAME_PATTERN.match, subdirectory_names)
        for file_name in filterfalse(_IGNORED_NAME_PATTERN.match, file_names):
            path = Path(directory, file_name)
            if path.is_file():
                files.append(_describe_disk_file(path, root))
    # Unzipping an archive from Windows may leave names in GBK, which Python escapes as surrogates.
    raw_names = {
        file.name: os.fsencode(file.name)
        for file in files
        if _SURROGATE_ESCAPE_PATTERN.search(file.name)
    }
    decoded_names = _decode_names(raw_names, root)
    return [file._replace(name=decoded_names.get(file.name, file.name)) for file in files]


def _list_zip(zip_path: Path) -> list[SourceFile]:
    """List the entries of an archive. They are read in memory, and never extracted to disk."""
    archive = open_zip(_describe_disk_file(zip_path, zip_path.parent), check_unpacked_size=False)
    entries = {entry.orig_filename: entry for entry in archive.infolist() if not entry.is_dir()}
    raw_names = {
        name: name.encode("cp437")  # reverses zipfile's decoding
        for name, entry in entries.items()
        if not entry.flag_bits & _ZIP_UTF8_FLAG
    }
    decoded_names = _decode_names(raw_names, zip_path)
    files = []
    for stored_name, entry in entries.items():
        decoded_name = decoded_names.get(stored_name, stored_name)
        components = PurePosixPath(decoded_name.replace("\\", "/").lstrip("/")).parts
        if not components or any(map(_IGNORED_NAME_PATTERN.match, components)):
            continue
        name = "/".join(components)
        path = Path(f"{zip_path}/{name}")
        load = partial(_read_zip_entry, archive, entry, path)
        files.append(SourceFile(name, path, entry.file_size, load))
    return _strip_common_directory(files)


def _strip_common_directory(files: list[SourceFile]) -> list[SourceFile]:
    """Remove the top directory's name, which zipping a directory puts before every file's."""
    prefixes = {file.name[: file.name.find("/") + 1] for file in files}
    if len(prefixes) != 1:
        return files
    (prefix,) = prefixes
    return [file._replace(name=file.name.removeprefix(prefix)) for file in files]


def _decode_names(raw_names: dict[str, bytes], path: Path) -> dict[str, str]:
    """Decode file names as one line, since one name is too short for detecting its encoding."""
    try:
        line = decode_bytes(b"\t".join(raw_names.values()), path)
    except ValueError:
        raise ValueError(
            gettext(
                "Cannot decode the file names in path={path!r}. "
                "Rename the files whose names are not ASCII.",
                path=str(path),
            )
        ) from None
    return dict(zip(raw_names, line.split("\t"), strict=False))


def _read_zip_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: Path) -> bytes:
    is_supported = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if not is_supported or entry.flag_bits & _ZIP_ENCRYPTED_FLAG:
        raise ValueError(
            gettext(
                "path={path!r} has a password or an unsupported compression method. "
                "Unzip the archive, and pass its directory.",
                path=str(path),
            )
        )
    with convert_parser_errors(path), archive.open(entry) as stream:
        # read() with no size would decompress without limit, whatever size the entry declares.
        return stream.read(entry.file_size + 1)
