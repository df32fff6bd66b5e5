"""Extraction of the title, the text and the links of an HTML page."""

import posixpath
from typing import NamedTuple

import turbohtml

from nlpcourse.datasets.readers.whitespace import normalise_whitespace

_NON_TEXT_SELECTOR = "script, style, template, noscript, svg, a.headerlink, main[hidden]"
# These are the same on every page of a site, so they would make every page match a query.
_BOILERPLATE_SELECTOR = (
    "nav, [role=navigation], [role=search], [role=contentinfo], "
    "footer:not(article *, main *, section *, blockquote *)"
)
# A browser separates these visually, but turbohtml's plain text would join their words to the next.
_BLOCK_SELECTOR = "center, option, button, pre :is(br, div), :is(td, th) :is(p, div, li, td, th)"
_TEXT_LAYOUT = turbohtml.PlainText(bullet="- ", table_cell_separator=" ")
_MAX_TITLE_CANDIDATES = 3  # headings to try, since one may be empty


class Page(NamedTuple):
    """A parsed document.

    Args:
        title: The title, or "". A title is also the first line of `text`.
        text: The plain text.
        links: The URLs that it links to, relative to the page.
        wiki_links: The names in its [[wiki links]], which may refer to a page in any directory.
    """

    title: str
    text: str
    links: tuple[str, ...] = ()
    wiki_links: tuple[str, ...] = ()


def parse_html(markup: str, title_selector: str = "h1") -> Page:
    """Parse the HTML in `markup`. If the page has a <main> element, only that gives the text.

    The title is the first match of the CSS `title_selector`. <title> is only the fallback, since
    it often includes the name of the site.
    """
    document = turbohtml.parse(markup, positions=False)
    document.remove(_NON_TEXT_SELECTOR)
    links = _extract_links(document)  # before the menus are removed, since their links count
    document.remove(_BOILERPLATE_SELECTOR)
    _separate_blocks(document)

    containers = [*document.select("main, [role=main]"), *document.select("body")]
    texts = (container.to_text(_TEXT_LAYOUT).strip() for container in containers)
    text = next(filter(None, texts), "")
    title_candidates = [
        heading.to_text(_TEXT_LAYOUT)
        for container in containers
        for heading in container.select(title_selector)[:_MAX_TITLE_CANDIDATES]
    ]
    title_candidates += [element.text for element in document.select("title")]
    title = next(filter(None, map(normalise_whitespace, title_candidates)), "")
    first_line = normalise_whitespace(text.partition("\n")[0])
    if first_line != title:
        text = f"{title}\n{text}".strip()
    return Page(title, text, links)


def _extract_links(document: turbohtml.Document) -> tuple[str, ...]:
    """Return the URL of each link, joined to the first <base> that is not on another site."""
    bases = document.select("base[href]:not([href*='//'])")
    base_directory = posixpath.dirname(str(bases[0].attrs["href"])) if bases else ""
    return tuple(
        posixpath.join(base_directory, str(anchor.attrs["href"]))
        for anchor in document.select("a[href], area[href]")
    )


def _separate_blocks(document: turbohtml.Document) -> None:
    """Put spaces around block elements, and move each table's caption before the table."""
    for element in document.select(_BLOCK_SELECTOR):
        element.insert_before(turbohtml.Text(" "))
        element.insert_after(turbohtml.Text(" "))
    for table in document.select("table:has(> caption)"):
        table.insert_before(*table.select(":scope > caption"))
