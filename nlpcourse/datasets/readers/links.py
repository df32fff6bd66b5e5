"""Resolution of the links in a set of pages to the pages that they refer to."""

import posixpath
import unicodedata
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from nlpcourse.datasets.readers.html_pages import Page

_INDEX_PAGE_STEMS = ("index", "_index", "readme")  # of a directory, in order of preference


def resolve_links(pages: dict[str, Page]) -> list[tuple[str, str]]:
    """Return the distinct (source, target) links between `pages`, which are keyed by relative path.

    External links, broken links and links within one page are dropped.
    """
    pages_by_url = _index_by_url(pages)
    pages_by_wiki_name = _index_by_wiki_name(pages)

    def resolve_path(source: str, relative_path: str) -> str | None:
        url = posixpath.normpath(posixpath.join(posixpath.dirname(f"/{source}"), relative_path))
        return pages_by_url.get(url) or pages_by_url.get(_fold_name(url))

    links = []
    for source, page in pages.items():
        targets = [resolve_path(source, path) for path in _iter_local_paths(page.links)]
        targets += [
            resolve_path(source, name) or pages_by_wiki_name.get(_fold_name(name))
            for name in page.wiki_links
        ]
        links += [
            (source, target) for target in dict.fromkeys(targets) if target and target != source
        ]
    return links


def _iter_local_paths(urls: Iterable[str]) -> Iterator[str]:
    """Yield the distinct decoded paths of `urls`, without their fragments and queries."""
    for path in dict.fromkeys(url.partition("#")[0].partition("?")[0] for url in urls):
        if path and not path.startswith("//"):  # //host/path is on another site
            yield unquote(path.strip()).replace("\\", "/")


def _fold_name(name: str) -> str:
    """Fold case, which Windows and macOS ignore, and compose accents, which macOS may decompose."""
    return unicodedata.normalize("NFC", name).casefold()


def _index_by_wiki_name(page_names: Iterable[str]) -> dict[str, str]:
    """Map each trailing part of a page's path, with or without its extension, to that page.

    If several pages have the same wiki name, the one nearest to the root has priority.
    """
    pages_by_wiki_name: dict[str, str] = {}
    for page_name in sorted(page_names, key=lambda name: name.count("/")):
        for path in (page_name, posixpath.splitext(page_name)[0]):
            components = _fold_name(path).split("/")
            for start in range(len(components)):
                pages_by_wiki_name.setdefault("/".join(components[start:]), page_name)
    return pages_by_wiki_name


def _index_by_url(page_names: Iterable[str]) -> dict[str, str]:
    """Map each root-relative URL of a page to that page. An exact path has priority."""
    pages_by_url = {f"/{page_name}": page_name for page_name in page_names}
    for url, page_name in list(pages_by_url.items()):
        # A site that is built from Markdown links to the HTML files that it will generate.
        stem = posixpath.splitext(url)[0]
        for alias in (url, stem, f"{stem}.html"):
            pages_by_url.setdefault(_fold_name(alias), page_name)
    for index_stem in _INDEX_PAGE_STEMS:
        for url, page_name in list(pages_by_url.items()):
            if posixpath.basename(url) == index_stem:
                pages_by_url.setdefault(posixpath.dirname(url), page_name)
    return pages_by_url
