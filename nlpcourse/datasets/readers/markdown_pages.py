"""Parsing of a Markdown page, by rendering it as HTML."""

import re
import tomllib
from html import escape

import yaml
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from nlpcourse.datasets.readers.html_pages import Page, parse_html
from nlpcourse.datasets.readers.whitespace import normalise_whitespace

LEADING_HEADING_SELECTOR = "body > h1:first-child"

_FRONT_MATTER_PATTERN = re.compile(
    r"(?P<fence>---|\+\+\+)[ \t]*\n(?P<body>.{0,10000}?)\n(?P=fence)[ \t]*(?:\n|\Z)", re.DOTALL
)
_WIKI_LINK_PATTERN = re.compile(
    r"""
    \[\[ (?P<name> [^\[\]|\#\n]{1,250}+ )
    (?: \# [^\[\]|\n]*+ )?              # a section
    (?: \| (?P<label> [^\[\]\n]*+ ) )?
    \]\] (?! \( )                       # [[1]](url) is an ordinary link
    """,
    re.VERBOSE,
)
_COMMON_TAG_NAMES = (
    "a|b|i|u|em|strong|code|kbd|mark|small|span|sub|sup|font|img|br|hr|p|div|center|pre|"
    "h[1-6]|ul|ol|li|table|thead|tbody|tr|td|th|details|summary|blockquote|figure|figcaption"
)
_TAG_ATTRIBUTES = r"""\s[^<>=]*=(?:[^<>"']|"[^"]*"|'[^']*')*+"""
# A < that begins neither a closed comment nor a common tag is text, as in <UNK> or a<b. Parsed as
# a tag, it could hide the rest of the page.
_LITERAL_LESS_THAN_PATTERN = re.compile(
    rf"<(?!!--.*?-->|/?(?:{_COMMON_TAG_NAMES})(?:\s*/?|{_TAG_ATTRIBUTES})>)",
    re.DOTALL | re.IGNORECASE,
)
_CLOSED_SCRIPT_PATTERN = re.compile(r"\s*<(script|style)\b.*</\1>\s*", re.DOTALL | re.IGNORECASE)


def _parse_wiki_link(state: StateInline, silent: bool) -> bool:
    """Consume [[name]] or [[name|label]], as a markdown-it rule. `silent` asks for no output."""
    match = _WIKI_LINK_PATTERN.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.env["wiki_links"].append(match["name"].strip())
        state.push("text", "", 0).content = match["label"] or match["name"]
    state.pos = match.end()
    return True


_PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
_PARSER.inline.ruler.before("link", "wiki_link", _parse_wiki_link)


def split_front_matter(markup: str) -> tuple[str, str]:
    """Return `(title, body)`: the title in the YAML or TOML front matter of `markup`, or "", and
    `markup` without its front matter.
    """
    match = _FRONT_MATTER_PATTERN.match(markup)
    if not match:
        return "", markup
    try:
        if match["fence"] == "---":
            metadata = yaml.load(match["body"], yaml.BaseLoader)
        else:
            metadata = tomllib.loads(match["body"])
    except (yaml.YAMLError, tomllib.TOMLDecodeError, RecursionError):
        metadata = None
    if not isinstance(metadata, dict):  # ordinary text between two horizontal rules
        return "", markup
    title = metadata.get("title")
    return normalise_whitespace(title) if isinstance(title, str) else "", markup[match.end() :]


def parse_markdown(markup: str) -> Page:
    """Parse `markup`. The title is a level-1 heading at the start, or else the front matter's."""
    title, body = split_front_matter(markup)
    wiki_links: list[str] = []
    blocks = _PARSER.parse(body, {"wiki_links": wiki_links})
    for block in blocks:
        for token in (block, *(block.children or ())):
            _escape_unknown_tags(token)
    body_html = _PARSER.renderer.render(blocks, _PARSER.options, {})
    page = parse_html(f"<title>{escape(title)}</title>{body_html}", LEADING_HEADING_SELECTOR)
    return page._replace(wiki_links=tuple(wiki_links))


def _escape_unknown_tags(token: Token) -> None:
    if token.type.startswith("html_") and not _CLOSED_SCRIPT_PATTERN.fullmatch(token.content):
        token.content = _LITERAL_LESS_THAN_PATTERN.sub("&lt;", token.content)
