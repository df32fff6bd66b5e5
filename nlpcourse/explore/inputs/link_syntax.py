"""The text format of the link editor: a line such as `A -> B, C` for each page."""

import re
import unicodedata
from itertools import chain, product

import regex

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.retrieval import LinkGraph
from nlpcourse.ui import BadInputError

MAX_LINK_COUNT = 5_000
MAX_QUOTED_LENGTH = 60  # characters of a line in an error message

_LINE_SEPARATOR = re.compile(r"[\n;；﹔︔]")
_ARROW = regex.compile(r"\p{Dash}+[>》〉]|=>|→")
_COMMA = re.compile("[,、]")
# Never part of a page name: the ideographic full stop, and arrows other than →.
_RESERVED_CHARACTER = regex.compile("[。←↑↓-⇿➔-➿⟰-⟿⤀-⥿⬀-⬍⮕]")
# Part of names such as "essay-shop" and "index.html", but also typed for an arrow or a comma.
_AMBIGUOUS_CHARACTER = regex.compile(r"""[\p{Dash}.:!?'"‘’“”/\\|&=~<>》·・ー]""")
_FORMAT_HINT = N_("Write each line like “A -> B, C”, with no spaces inside a name.")

NameGroups = list[list[str]]  # the page names before, between and after the arrows of one line


def parse_links(text: str) -> LinkGraph:
    """Parse `text` into a graph. Pages are sorted, so that adding a link does not reorder them.

    >>> parse_links("A -> B, C; B -> C").links()
    [('A', 'B'), ('A', 'C'), ('B', 'C')]
    """
    pages: set[str] = set()
    links: list[tuple[str, str]] = []
    lines = [line for line in _LINE_SEPARATOR.split(text) if line.strip()]
    parsed_lines = list(map(_parse_line, lines))
    _check_page_names(lines, parsed_lines)
    for sources, *groups in parsed_lines:
        pages.update(sources, *groups)
        for group_number, names in enumerate(groups, start=1):
            # In "A -> B, C -> D", C is only a source. In "A -> B -> C", B is a target too.
            starts_new_link = group_number < len(groups) and len(names) > 1
            targets = names[:-1] if starts_new_link else names
            if len(links) + len(sources) * len(targets) > MAX_LINK_COUNT:
                raise BadInputError(
                    gettext("This box takes up to {maximum:,} links.", maximum=MAX_LINK_COUNT)
                )
            links += product(sources, targets)
            sources = names[-1:]
    if not pages:
        raise BadInputError(gettext("Type some links, one page to a line, like “A -> B, C”."))
    return LinkGraph(links, sorted(pages))


def format_links(graph: LinkGraph) -> str:
    """Format `graph` for `parse_links`. A character that a page name cannot hold becomes "_"."""
    names = [_sanitise_name(str(page)) for page in graph.pages]
    seen_names: set[str] = set()
    for page, name in zip(graph.pages, names, strict=True):
        if name in seen_names or _ARROW.search(name):
            raise ValueError(
                gettext(
                    "The page {page!r:.60} in links would be written as {name!r:.60}, which is "
                    "another page's name or contains an arrow. Rename the page.",
                    page=page,
                    name=name,
                )
            )
        seen_names.add(name)
    return "\n".join(
        f"{name} -> {', '.join(names[target_index] for target_index in target_indices)}"
        for name, target_indices in zip(names, graph.out_links.tolil().rows, strict=True)
    )


def _sanitise_name(name: str) -> str:
    name = re.sub(r"[\s,、;]", "_", unicodedata.normalize("NFKC", name))
    return _RESERVED_CHARACTER.sub("_", name)


def _parse_line(line: str) -> NameGroups:
    normalised_line = unicodedata.normalize("NFKC", line)
    if match := _RESERVED_CHARACTER.search(normalised_line):
        raise BadInputError(_describe_invalid_character(match[0], line))
    if "<-" in normalised_line:
        raise BadInputError(_describe_invalid_character("<", line))
    groups = [
        [name.strip() for name in _COMMA.split(segment) if name.strip()]
        for segment in _ARROW.split(normalised_line)
    ]
    is_missing_arrow = len(groups) == 1 and (len(groups[0]) > 1 or ">" in normalised_line)
    is_missing_source = not all(groups[:-1])
    has_space_in_name = any(len(name.split()) > 1 for name in chain(*groups))
    if is_missing_arrow or is_missing_source or has_space_in_name:
        # A hyphen or dot between two word characters is probably part of a name, not the error.
        joined_names = re.sub(r"(?<=\w)[-.](?=\w)", "", " ".join(chain(*groups)))
        if match := _AMBIGUOUS_CHARACTER.search(joined_names):
            raise BadInputError(_describe_invalid_character(match[0], line))
        location = gettext("Look at: {line}", line=_shorten_line(line))
        raise BadInputError(f"{gettext(_FORMAT_HINT)} {location}")
    return groups


def _check_page_names(lines: list[str], parsed_lines: list[NameGroups]) -> None:
    """Reject a name such as "B-C" or "A." that is probably page names plus a mistyped character.

    A name before the first arrow of any line is accepted as written.
    """
    pages = {name for groups in parsed_lines for name in chain(*groups)}
    sources = {name for groups in parsed_lines if len(groups) > 1 for name in groups[0]}
    targets = {name for groups in parsed_lines for name in chain(*groups[1:])}
    for line, groups in zip(lines, parsed_lines, strict=True):
        for name in chain(*groups):
            if name in sources or not (match := _AMBIGUOUS_CHARACTER.search(name)):
                continue
            parts = list(filter(None, _AMBIGUOUS_CHARACTER.split(name)))
            is_joined_page_names = all(
                part in pages or (len(part) == 1 and part.isalpha()) for part in parts
            )
            if is_joined_page_names or (name not in targets and (not sources or parts[0] in pages)):
                advice = gettext(
                    "If “{name}” is one page, give it a line of its own: “{name} ->”.", name=name
                )
                raise BadInputError(f"{_describe_invalid_character(match[0], line)} {advice}")


def _describe_invalid_character(character: str, line: str) -> str:
    """Return a message that names `character` as it was typed in `line`, before normalisation."""
    originals = (
        original for original in line if character in unicodedata.normalize("NFKC", original)
    )
    typed_character = next(originals, character)
    cause = gettext(
        "“{character}” ({unicode_name}) in “{line}” is not “->” or “,”.",
        character=typed_character,
        unicode_name=unicodedata.name(typed_character, f"U+{ord(typed_character):04X}").lower(),
        line=_shorten_line(line),
    )
    return f"{cause} {gettext(_FORMAT_HINT)}"


def _shorten_line(line: str) -> str:
    line = line.strip()
    return line if len(line) <= MAX_QUOTED_LENGTH else f"{line[:MAX_QUOTED_LENGTH]}…"
