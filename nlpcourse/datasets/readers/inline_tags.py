"""Texts with inline tags, such as <speaker>Dr Li</speaker>. They are not XML: other < are text."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any
from unicodedata import normalize

import pandas as pd

from nlpcourse.core.i18n import gettext
from nlpcourse.datasets.readers.sources import (
    SourceFile,
    is_directory_or_zip,
    list_files,
    read_files,
)
from nlpcourse.text.files import FilePath
from nlpcourse.text.tags import Span, encode_bio_tags, get_token_offsets, to_token_spans, tokenize

DEFAULT_SEPARATOR = "%%"
_TAG_PATTERN = re.compile(
    r"""
    < (?P<slash> /? ) (?: (?<=/) [ ]+ )?    # spaces may follow the slash of a closing tag
    (?P<name> [^\W\d] [\w-]* )
    (?P<xml_attributes> \s+ [\w:-]+ \s* = [^<>]* )?
    \s* >
    """,
    re.VERBOSE,
)
_LINE_WITH_CLOSING_TAG_PATTERN = re.compile("</.*")


def read_tagged(
    path: FilePath,
    attributes: Iterable[str] | None = None,
    encoding: str | None = None,
    separator: str | None = None,
) -> pd.DataFrame:
    """Read the texts with inline tags at `path`, as a table of `text`, `words` and BIO `tags`.

    Args:
        path: A file, or a directory or zip of .txt files.
        attributes: The names of the tags to keep. By default, all are kept.
        encoding: The encoding of the files. By default it is detected.
        separator: The content of a line that separates two texts, by default "%%". With "\\n",
            each line is a text.
    """
    all_files = selected_files = list_files(path)
    if is_directory_or_zip(path):
        selected_files = [file for file in all_files if file.suffix == ".txt"]
    if not selected_files:
        raise ValueError(
            gettext(
                "There are no .txt files in path={path!r}. Save the tagged texts as .txt files.",
                path=str(path),
            )
        )
    contents = read_files(all_files, selected_files, SourceFile.read_text, encoding)
    texts, locations = [], []
    for file_name, content in contents.items():
        for text_number, text in enumerate(_split_texts(content, separator), start=1):
            texts.append(text)
            locations.append((file_name, text_number))
    if separator is None and len(texts) == len(contents):
        _check_one_text_per_file(texts, path)

    def describe_location(index: int) -> str:
        file_name, text_number = locations[index]
        return gettext(
            "Cannot parse text {text_number} of path={path!r}.",
            text_number=text_number,
            path=file_name,
        )

    return _parse_texts(texts, attributes, describe_location)


def _split_texts(content: str, separator: str | None) -> list[str]:
    if separator == "\n":
        return content.split("\n")
    separator_line = rf"^[^\S\n]*{re.escape(separator or DEFAULT_SEPARATOR)}[^\S\n]*$"
    return re.split(separator_line, content, flags=re.MULTILINE)


def _check_one_text_per_file(texts: list[str], path: FilePath) -> None:
    """Raise if a file has more tagged lines than there are files, so each line may be a text."""
    tagged_line_counts = (len(_LINE_WITH_CLOSING_TAG_PATTERN.findall(text)) for text in texts)
    if max(tagged_line_counts) > len(texts):
        raise ValueError(
            gettext(
                "path={path!r} has no %% line between its texts. "
                'Pass separator="\\n" if each line is a text, or separator="%%" if each file is.',
                path=str(path),
            )
        )


def tagged(
    texts: str | Iterable[str] | Mapping[str, str], attributes: Iterable[str] | None = None
) -> pd.DataFrame:
    """Parse `texts` marked like `<price>$5</price>`, as a table of `text`, `words` and BIO `tags`.

    Args:
        texts: One string, a list of strings, or a dict of them, whose keys appear in errors.
        attributes: The names of the tags to keep. Other tags are removed. By default, all are kept.

    >>> tagged("Only <price>$5</price>").tags[0]
    ['O', 'B-price', 'I-price']
    """
    if isinstance(texts, pd.DataFrame):
        raise TypeError(
            gettext("texts is a DataFrame. Pass its column of marked texts, such as table.text.")
        )
    if isinstance(texts, str):
        texts = [texts]
    texts_by_key: Mapping[Any, str] = (
        texts if isinstance(texts, Mapping) else dict(enumerate(texts))
    )
    keys = list(texts_by_key)

    def describe_location(index: int) -> str:
        return gettext("Cannot parse texts[{key!r}].", key=keys[index])

    return _parse_texts(list(texts_by_key.values()), attributes, describe_location)


def _parse_texts(
    texts: Sequence[str], attributes: Iterable[str] | None, describe_location: Callable[[int], str]
) -> pd.DataFrame:
    """Return a row per non-blank text. An error starts with `describe_location` of its index."""
    spellings = _find_tag_names(texts)
    selected_names = _select_tag_names(spellings, attributes)
    rows = []
    for index, marked_text in enumerate(texts):
        if not marked_text.strip():
            continue
        marked_text = normalize("NFC", marked_text.strip().replace("\r\n", "\n"))
        try:
            text, character_spans = _remove_tags(marked_text, spellings, selected_names)
            rows.append((text, *_tokenize_with_tags(text, character_spans)))
        except ValueError as error:
            raise ValueError(f"{describe_location(index)} {error}") from None
    return pd.DataFrame(rows, columns=["text", "words", "tags"])


def _find_tag_names(texts: Iterable[str]) -> dict[str, str]:
    """Map each lower-case name that has a closing tag in `texts` to its first spelling."""
    spellings: dict[str, str] = {}
    for text in texts:
        for tag in _TAG_PATTERN.finditer(text):
            if tag["slash"]:
                spellings.setdefault(tag["name"].lower(), tag["name"])
    return spellings


def _select_tag_names(spellings: dict[str, str], attributes: Iterable[str] | None) -> set[str]:
    """Return the lower-case names to keep. Raise if one has no tag, or there are no tags."""
    if isinstance(attributes, str):
        attributes = [attributes]
    selected_names = set(spellings) if attributes is None else {name.lower() for name in attributes}
    if missing_names := selected_names - set(spellings):
        raise ValueError(
            gettext(
                "attributes includes {name!r}, but the texts have nothing marked like "
                "<{name}>…</{name}>. Add such tags, or remove that name.",
                name=min(missing_names),
            )
        )
    if not spellings:
        raise ValueError(
            gettext(
                "The texts have nothing marked. "
                "Put tags around each span, as in <speaker>Dr Li</speaker>."
            )
        )
    return selected_names


def _remove_tags(
    marked_text: str, spellings: dict[str, str], selected_names: set[str]
) -> tuple[str, list[Span]]:
    """Return the text without any tag in `spellings`, and the selected tags' character spans."""
    text, spans = "", []
    offset = 0  # in `marked_text`, of the first character that is not yet consumed
    open_name, span_start = None, 0
    for tag in _TAG_PATTERN.finditer(marked_text):
        name = tag["name"].lower()
        if name not in spellings:  # it is never closed in any text, so it is not a tag
            continue
        text += marked_text[offset : tag.start()]
        offset = tag.end()
        if name not in selected_names:
            continue
        _check_tag(tag, open_name)
        if tag["slash"]:
            if span_text := text[span_start:].lstrip():
                spans.append(Span(spellings[name], len(text) - len(span_text), len(text.rstrip())))
            open_name = None
        else:
            open_name, span_start = name, len(text)
    if open_name:
        raise ValueError(gettext("<{name}> is never closed. Add </{name}>.", name=open_name))
    return text + marked_text[offset:], spans


def _check_tag(tag: re.Match[str], open_name: str | None) -> None:
    """Require `tag` to close the tag `open_name` or, if that is None, to be an opening tag."""
    name, is_closing = tag["name"].lower(), bool(tag["slash"])
    if tag["xml_attributes"]:
        raise ValueError(
            gettext("{tag} has XML attributes. Write it as <{name}>.", tag=tag[0], name=tag["name"])
        )
    if open_name is None and is_closing:
        raise ValueError(
            gettext("</{name}> has no <{name}> before it. Add the opening tag.", name=name)
        )
    if open_name is not None and not (is_closing and name == open_name):
        raise ValueError(
            gettext(
                "{tag} comes before <{open_name}> is closed. Close it or, if your tags nest, "
                "name the ones to keep with attributes=[...].",
                tag=tag[0],
                open_name=open_name,
            )
        )


def _tokenize_with_tags(text: str, character_spans: list[Span]) -> tuple[list[str], list[str]]:
    """Return the tokens of `text` and their BIO tags."""
    tokens = tokenize(text)
    token_spans = to_token_spans(character_spans, get_token_offsets(text))
    for previous_span, span in pairwise(token_spans):
        if previous_span.end > span.start:
            raise ValueError(
                gettext(
                    "Two tags share the token {token!r}. Add a space between them.",
                    token=tokens[span.start],
                )
            )
    return tokens, encode_bio_tags(token_spans, len(tokens))
