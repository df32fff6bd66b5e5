"""Splits an exported page into sections at its headings."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import turbohtml

from nlpcourse.export.lesson import Page

_HEADING_SELECTOR = ".jp-MarkdownOutput > :is(h1, h2, h3)[id], .handout > :is(h1, h2, h3)[id]"
_PROSE_SELECTOR = ".jp-MarkdownOutput > *, .handout > *"
_CODE_SELECTOR = ".jp-InputArea-editor"
# A collapsed block holds an answer, which a search excerpt must not reveal.
_EXCLUDED_SELECTOR = "details, script, style, .anchor-link"
# The text of these layouts misleads: that of the fraction 1/2 is "12".
_TWO_DIMENSIONAL_MATH_SELECTOR = "math:has(mfrac, msup, msubsup, msqrt, mroot, mtable, munderover)"


@dataclass
class Section:
    """A heading, and the content up to the next heading.

    Args:
        url: Its URL, relative to the output directory.
        heading: Its heading, as plain text.
        level: The level of that heading, from 1 to 3.
        prose: The text of each Markdown block.
        code: The source of each code cell.
        bold_terms: The text of each bold span, which is how a lesson introduces a term.
    """

    url: str
    heading: str
    level: int
    prose: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)
    bold_terms: list[str] = field(default_factory=list)


def deduplicate_heading_ids(page: Page) -> Page:
    """Return `page` with a numeric suffix on each repeated heading id, so that it can be linked."""
    fragment = turbohtml.parse_fragment(page.body)
    used_ids: set[str] = set()
    for heading in fragment.select(_HEADING_SELECTOR):
        original_id = heading_id = str(heading.attr("id"))
        occurrence = 1
        while heading_id in used_ids:
            occurrence += 1
            heading_id = f"{original_id}-{occurrence}"
        used_ids.add(heading_id)
        heading.attrs["id"] = heading_id
    return replace(page, body=fragment.inner_html)


def split_sections(page: Page) -> list[Section]:
    """Return the sections of `page`. The first has the page's own URL and title."""
    sections = [Section(page.url, page.title, level=1)]
    for index, block in enumerate(_iter_blocks(page.body)):
        text = extract_text(block)
        if block.matches(_HEADING_SELECTOR):
            if index > 0 or block.tag != "h1":
                url = f"{page.url}#{block.attr('id')}"
                sections.append(Section(url, text, level=int(block.tag[1])))
        elif block.matches(_CODE_SELECTOR):
            sections[-1].code.append(text)
        else:
            sections[-1].prose.append(text)
            sections[-1].bold_terms += map(extract_text, block.select("strong"))
    return sections


def extract_text(element: turbohtml.Element) -> str:
    """Return the text of `element`, with each run of whitespace as one space."""
    return " ".join(element.text.split())


def _iter_blocks(html: str) -> Iterator[turbohtml.Element]:
    fragment = turbohtml.parse_fragment(html)
    for element in fragment.select(_EXCLUDED_SELECTOR):
        element.extract()
    for formula in fragment.select(_TWO_DIMENSIONAL_MATH_SELECTOR):
        formula.set_text("…")
    yield from fragment.select(f"{_PROSE_SELECTOR}, {_CODE_SELECTOR}")
