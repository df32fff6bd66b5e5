"""Reading text files, with detection of their encoding."""

from difflib import get_close_matches
from io import BytesIO
from itertools import islice
from os import PathLike
from pathlib import Path

from turbohtml.detect import Detection, detect

from nlpcourse.core.i18n import gettext

FilePath = str | PathLike[str]

MAX_FILE_BYTES = 200_000_000
_SAMPLE_LINE_COUNT = 10
# EUC-KR is absent because it outscores short GBK. Without `tld`, £ is detected as a Polish Ł.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16le", "utf-16be", "gbk", "big5", "shift_jis", "euc-jp"]
_ENCODINGS += ["koi8-u", "windows-1250", "windows-1251", "windows-1252", "windows-1253"]
_DETECTION_OPTIONS = Detection(allowed=frozenset(_ENCODINGS), threshold=0.03, tld="uk")
# Python's codecs raise on an invalid byte, unlike turbohtml's, but three of them need a superset.
_SUPERSET_CODECS = {"GBK": "gb18030", "Big5": "cp950", "Shift_JIS": "cp932"}


def read_text(path: FilePath, encoding: str | None = None) -> str:
    """Return the text of the file at `path`, with \\n line endings. Detect `encoding` if None."""
    path = resolve_path(path)
    if path.is_dir():
        raise IsADirectoryError(
            gettext(
                "path={path!r} is a directory, not a file. Pass the path of one file in it.",
                path=str(path),
            )
        )
    check_size(path.stat().st_size, path)
    return decode_bytes(path.read_bytes(), path, encoding)


def resolve_path(path: FilePath) -> Path:
    """Return `path` with ~ expanded, or raise FileNotFoundError at its first missing component."""
    path = Path(path).expanduser()
    if path.exists():
        return path
    directory = resolve_path(path.parent).absolute() if path != path.parent else path
    names = {child.name.lower(): child.name for child in directory.glob("*")}
    message = gettext(
        "Cannot find {name!r} in the directory {directory}.", name=path.name, directory=directory
    )
    if matches := get_close_matches(path.name.lower(), names, n=1):
        advice = gettext("Did you mean {name!r}?", name=names[matches[0]])
    else:
        advice = gettext("Add it there, or correct the path.")
    raise FileNotFoundError(f"{message} {advice}")


def check_size(byte_count: int, path: Path) -> None:
    """Raise `ValueError` if `byte_count`, the size of the file `path`, exceeds `MAX_FILE_BYTES`."""
    if byte_count > MAX_FILE_BYTES:
        raise ValueError(
            gettext(
                "path={path!r} has {byte_count:,} bytes, over the limit of {max_megabytes} MB. "
                "Use a smaller file.",
                path=str(path),
                byte_count=byte_count,
                max_megabytes=MAX_FILE_BYTES // 10**6,
            )
        )


def decode_bytes(data: bytes, path: Path, encoding: str | None = None) -> str:
    """Decode `data`, remove any byte order mark, and convert line endings to \\n.

    Args:
        data: The contents of a file.
        path: The file's path, for error messages.
        encoding: The name of a codec, or None to detect it.
    """
    codec = encoding or _detect_codec(data)
    try:
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        raise ValueError(
            gettext(
                "Cannot decode line {line_number} of path={path!r} as {codec!r}. Correct the "
                'line, or pass the encoding, such as encoding="gbk" or encoding="cp1252".',
                line_number=error.object.count(b"\n", 0, error.start) + 1,
                path=str(path),
                codec=codec.lower(),
            )
        ) from None
    if "\0" in text:
        raise ValueError(
            gettext(
                "path={path!r} is not plain text: it contains a null character. "
                "Save it again as UTF-8.",
                path=str(path),
            )
        )
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _detect_codec(data: bytes) -> str:
    # Only a sample is used, so that a later invalid byte raises instead of changing the result.
    non_ascii_lines = (line for line in BytesIO(data) if not line.isascii())
    sample = b"".join(islice(non_ascii_lines, _SAMPLE_LINE_COUNT))
    # Removing < hides any <meta charset>, which may be stale.
    encoding = detect(sample.replace(b"<", b" "), _DETECTION_OPTIONS).encoding or "utf-8"
    return _SUPERSET_CODECS.get(encoding, encoding)
