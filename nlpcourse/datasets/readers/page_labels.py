"""Labels for pages, from the names of their directories or else of their files."""

import re
from itertools import zip_longest
from pathlib import Path
from typing import Any

import pandas as pd

from nlpcourse.core.i18n import gettext
from nlpcourse.datasets.readers.html_pages import Page
from nlpcourse.datasets.readers.sources import print_notice
from nlpcourse.datasets.readers.whitespace import split_lines
from nlpcourse.text.files import FilePath

_SPLIT_NAME_PATTERN = re.compile(
    r"(?<![a-z])(train|test|dev|val|valid)(ing|ation|set)?(?![a-z])|训练|测试", re.IGNORECASE
)
_TAB_IN_EVERY_LINE_PATTERN = re.compile(r"(.*\t.*+\n*+)++")
_MAX_QUOTED_LABELS = 5  # in an error message


def label_pages(pages: dict[str, Page], path: FilePath, level: Any) -> pd.DataFrame:
    """Return a table of `text` and `label`: a row per page or, with no directories, per line.

    Args:
        pages: The pages, by relative path.
        path: The directory or zip that holds them, for error messages.
        level: The depth, from 0, of the directories that name the classes. If it is None, exactly
            one level must have names that could be classes.
    """
    # For each level, each page's directory at that level, or None if the page is not that deep.
    directories_by_level = list(zip_longest(*(name.split("/")[:-1] for name in pages)))
    if directories_by_level:
        return _label_by_directory(pages, directories_by_level, path, level)
    return _label_by_file(pages, path, level)


def _label_by_directory(
    pages: dict[str, Page],
    directories_by_level: list[tuple[str | None, ...]],
    path: FilePath,
    level: Any,
) -> pd.DataFrame:
    names_by_level = [sorted(set(filter(None, names))) for names in directories_by_level]
    candidates = {
        depth: names for depth, names in enumerate(names_by_level) if _has_class_names(names)
    }
    if level is None and len(candidates) == 1:
        (level,) = candidates
    if level not in range(len(names_by_level)):
        raise ValueError(_describe_unknown_labels(path, candidates))
    print_notice(gettext("Labels from directory names: {labels}.", labels=names_by_level[level]))
    rows = []
    for (name, page), label in zip(pages.items(), directories_by_level[level], strict=True):
        if label is None:
            print_notice(gettext("Skipped {name}: it is in no label's directory.", name=name))
        else:
            rows.append((page.text, label))
    return pd.DataFrame(rows, columns=["text", "label"], dtype=str)


def _label_by_file(pages: dict[str, Page], path: FilePath, level: Any) -> pd.DataFrame:
    labels = sorted({Path(name).stem for name in pages})
    # A file with a tab in every line is a table, with labels of its own.
    has_table = any(_TAB_IN_EVERY_LINE_PATTERN.fullmatch(page.text) for page in pages.values())
    if level is not None or has_table or not _has_class_names(labels):
        raise ValueError(_describe_unknown_labels(path, candidates={}))
    print_notice(gettext("Labels from file names: {labels}.", labels=labels))
    rows = [
        (line, Path(name).stem) for name, page in pages.items() for line in split_lines([page.text])
    ]
    return pd.DataFrame(rows, columns=["text", "label"], dtype=str)


def _has_class_names(names: list[str]) -> bool:
    """Return whether there are two or more `names`, and at most half are splits such as "train"."""
    split_count = sum(bool(_SPLIT_NAME_PATTERN.search(name)) for name in names)
    return len(names) >= 2 and 2 * split_count <= len(names)


def _describe_unknown_labels(path: FilePath, candidates: dict[int, list[str]]) -> str:
    """Return an error message that offers the directory names in `candidates`, by level."""
    cause = gettext("Cannot determine the labels of the files in path={path!r}.", path=str(path))
    suggestions = [
        gettext(
            "For the labels {labels}, pass label={level}.",
            labels=names[:_MAX_QUOTED_LABELS],
            level=level,
        )
        for level, names in candidates.items()
    ]
    if not suggestions:
        suggestions.append(
            gettext(
                "Use a directory or a file for each label. "
                "If the files are tables, pass their columns, as in text=1, label=0."
            )
        )
    return " ".join([cause, *suggestions])
