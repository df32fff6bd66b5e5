"""Rewrites a page's links to point at exported pages, and collects the local files they need."""

import os
import re
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import turbohtml

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.export.report import ExportReport

# Another host or scheme, or a fragment or query of the same page.
_NON_LOCAL_URL = re.compile(r"(?!attachment:|file:)[a-z][a-z\d+.-]+:|//|[#?]|$", re.IGNORECASE)


class LinkResolver:
    """Rewrites the links of one export.

    Args:
        page_names: Maps the file name of each exported notebook or handout to its page's name.
        report: Receives a warning for each link that cannot be resolved.
    """

    def __init__(self, page_names: dict[str, str], report: ExportReport) -> None:
        self.page_names, self.report = page_names, report
        self.linked_files: dict[str, bytes] = {}  # by path, relative to the output directory

    def resolve_notebook_links(self, html: str, notebook_path: Path) -> str:
        """Rewrite the links in `html`, which are relative to `notebook_path`."""
        fragment = turbohtml.parse_fragment(html)
        fragment.rewrite_links(lambda url: self._resolve_url(url, notebook_path))
        return fragment.inner_html

    def resolve_handout_links(self, html: str) -> str:
        """Rewrite the links in `html`. A link to a lesson that is not exported becomes text."""
        fragment = turbohtml.parse_fragment(html)
        for link in fragment.select('a[href$=".ipynb"], a[href*=".ipynb#"], a[href$=".md"]'):
            url = urlsplit(str(link.attr("href")))
            if page_name := self.page_names.get(Path(url.path).name):
                link.attrs["href"] = url._replace(path=quote_path(page_name)).geturl()
            else:
                link.unwrap()
        return fragment.inner_html

    def _resolve_url(self, url: str, notebook_path: Path) -> str | None:
        """Return the replacement for `url`, or None to leave it unchanged."""
        if _NON_LOCAL_URL.match(url):
            return None
        parts = urlsplit(url)
        directory = Path(os.path.normpath(notebook_path.absolute().parent))
        relative_path = unquote(parts.path).removeprefix("../notebooks/")
        path = Path(os.path.normpath(directory / relative_path))
        is_user_markdown = path.suffix == ".md" and path.is_file()
        if parts.scheme:
            message = N_("The link to {url} is not a file in the notebook's directory.")
        elif path.parent == directory and path.name in self.page_names and not is_user_markdown:
            return parts._replace(path=quote_path(self.page_names[path.name])).geturl()
        elif path.parent == directory and path.name in ("index.html", *self.page_names.values()):
            return None
        elif not path.is_relative_to(directory):
            message = N_(
                "The link to {url} is outside the notebook's directory, so it is not copied."
            )
        elif any(part.startswith(".") for part in path.relative_to(directory).parts):
            message = N_("The link to {url} is a hidden file, so it is not copied.")
        elif not path.is_file():
            message = N_("The link to {url} is not a file that exists.")
        else:
            name = path.relative_to(directory).as_posix()
            self.linked_files[name] = path.read_bytes()
            return parts._replace(path=quote_path(name)).geturl()
        self.report.warnings.append(f"{notebook_path.name}: {gettext(message, url=unquote(url))}")
        return None


def quote_path(name: str) -> str:
    """Percent-encode the bytes of the file name `name`, which need not be UTF-8."""
    return quote(os.fsencode(name))
