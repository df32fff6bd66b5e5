"""Parses the URL of a Git repository or a JupyterHub, in the forms that users paste."""

import re
from dataclasses import dataclass
from urllib.parse import SplitResult, quote, unquote, urlsplit

from nlpcourse.core.i18n import gettext

# On these hosts a repository's path is always OWNER/NAME. GitLab also has nested groups.
_TWO_SEGMENT_HOSTS = ("github.com", "gitee.com", "codeberg.org", "bitbucket.org")
# On other hosts, the segments that follow the repository's path in the URL of one of its pages.
_PAGE_PREFIX = re.compile(r"(-|tree|blob|src/(branch|tag|commit))/")
_BRANCH_PAGE_PATH = re.compile(r"(?:-/)?tree/(.+)|src/(?:branch/|tag/)?(.+)")
_REPOSITORY_PATH = re.compile(r"([\w~][\w.~-]*/)*\w[\w.-]*")
_SCP_STYLE_URL = re.compile(r"[\w.-]+@(?P<host>[\w.-]+):(?!//)(?P<path>.+)")
_SCHEMELESS_URL = re.compile(r"[\w-]+(\.[\w-]+)+(:\d+)?(/|$)")  # as a browser displays it


class InvalidUrlError(ValueError):
    """A URL cannot be used. The message never quotes the URL, which may contain a password."""


@dataclass(frozen=True)
class Repository:
    """A Git repository on the web.

    Args:
        origin: The scheme, host and port, such as "https://github.com".
        path: The path on that host, such as "owner/name".
        clone_url: The HTTP(S) clone URL, without credentials.
        branch: A branch or tag, or None for the default branch.
    """

    origin: str
    path: str
    clone_url: str
    branch: str | None

    @property
    def name(self) -> str:
        """The last segment of `path`."""
        return self.path.rpartition("/")[2]


def parse_repository_url(url: str, branch: str | None = None) -> Repository:
    """Parse a repository's web page or clone `url`. `branch` overrides a branch in the URL."""
    url = url.strip()
    if match := _SCP_STYLE_URL.fullmatch(url):
        url = f"ssh://{match['host']}/{match['path']}"
    parts = _split_url(url, ("https", "http", "ssh", "git"), "https://HOST/OWNER/REPO")
    host = (parts.hostname or "").removeprefix("www.")
    is_known_host = host in (*_TWO_SEGMENT_HOSTS, "gitlab.com")
    if is_known_host:
        origin = f"https://{host}"
    elif parts.scheme in ("ssh", "git"):  # students have no SSH key, and the port is not HTTP's
        origin = f"https://{parts.hostname}"
    else:
        origin = _get_origin(parts)

    segments = [segment for segment in unquote(parts.path).split("/") if segment]
    page_index = 2 if host in _TWO_SEGMENT_HOSTS else _find_page_index(segments)
    clone_path, page_path = "/".join(segments[:page_index]), "/".join(segments[page_index:])
    path = clone_path.removesuffix(".git")
    if not _REPOSITORY_PATH.fullmatch(path) or (is_known_host and "/" not in path):
        raise InvalidUrlError(gettext("The URL names no repository. Use https://HOST/OWNER/REPO."))
    if page_path and branch is None:
        branch = _parse_branch(page_path)
    # A plain Git server needs the suffix exactly as given. The known hosts all accept ".git".
    suffix = ".git" if is_known_host or clone_path.endswith(".git") else ""
    return Repository(origin, path, f"{origin}/{quote(path)}{suffix}", branch)


def parse_hub_url(url: str) -> str:
    """Return a JupyterHub's base URL, given the `url` of any of its pages."""
    parts = _split_url(url.strip(), ("https", "http"), "https://HOST")
    base_path = re.split(r"/(?:hub|user|user-redirect)(?:/|$)", parts.path)[0]
    return _get_origin(parts) + base_path.rstrip("/")


def _find_page_index(segments: list[str]) -> int:
    """Return the index of the first of `segments` that is not part of the repository's path."""
    for index in range(2, len(segments)):
        if _PAGE_PREFIX.match("/".join(segments[index:])):
            return index
    return len(segments)


def _parse_branch(page_path: str) -> str:
    match = _BRANCH_PAGE_PATH.fullmatch(page_path)
    if not match:
        raise InvalidUrlError(
            gettext("The URL is a page inside a repository. Use https://HOST/OWNER/REPO.")
        )
    branch = match[1] or match[2]
    if "/" in branch:  # tree/a/b may be the branch a/b, or the directory b on the branch a
        raise InvalidUrlError(
            gettext("The URL may name a branch or a directory. Add --branch NAME.")
        )
    return branch


def _split_url(url: str, schemes: tuple[str, ...], expected_form: str) -> SplitResult:
    if _SCHEMELESS_URL.match(url):
        url = f"https://{url}"
    error = InvalidUrlError(gettext("Expected a URL of the form {form}.", form=expected_form))
    try:
        parts = urlsplit(url)
        _ = parts.port  # raises ValueError if it is not a number
    except ValueError:
        raise error from None
    # An @ after the host means that a password contains / ? or #, and was parsed as the host.
    is_misparsed = "@" in parts.path + parts.query + parts.fragment
    if parts.scheme not in schemes or not parts.hostname or is_misparsed or re.search(r"\s", url):
        raise error
    return parts


def _get_origin(parts: SplitResult) -> str:
    """Return the scheme, host and port, without any user name or password."""
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}"
