"""The glossary and the lessons must give the same terms the same Chinese names."""

import json
from pathlib import Path
from typing import NamedTuple

import pytest
import regex

from nlpcourse.course.curriculum import list_lesson_paths
from nlpcourse.retrieval import Analyser

GLOSSARY_PATH = Path(__file__).parents[2] / "docs" / "glossary.md"
# Translations of words in examples, and a remark on one name. They are not terms.
NOT_TERMS = {"银行", "河岸", "春天", "弹簧", "泉水", "波多黎各", "精度"}
ABSENT_MARK = " †"
CHINESE = regex.compile(r"\p{Han}+")
BRACKETS = regex.compile(r"\(([^()\n]*\p{Han}[^()\n]*)\)")
# A term of up to four words in bold, then perhaps one more word, and then its brackets.
DEFINITION = regex.compile(rf"\*\*((?:[^*\s]+ ){{0,3}}[^*\s]+)\*\*(?: \S+)? {BRACKETS.pattern}")
extract_stems = Analyser(stem=True)


class Entry(NamedTuple):
    term: str
    names: list[str]
    lessons: list[str]


def read_prose(lesson):
    cells = json.loads(lesson.read_bytes())["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")


def iter_entries():
    rows = [line for line in GLOSSARY_PATH.read_text("utf-8").splitlines() if line.startswith("| ")]
    for row in rows[1:]:
        term, names, _, links = row.strip("| ").split(" | ")
        linked = regex.findall(r"notebooks/(.+?)\)", links)
        yield Entry(term, names.replace("**", "").split(", "), linked)


PROSE = {lesson.name: read_prose(lesson) for lesson in list_lesson_paths()}
ENTRIES = list(iter_entries())


def find_chinese_names(text):
    return set(CHINESE.findall(text)) - NOT_TERMS


@pytest.mark.parametrize("lesson", PROSE)
def test_every_chinese_name_in_brackets_is_in_the_glossary(lesson):
    glossary_names = find_chinese_names(" ".join(name for entry in ENTRIES for name in entry.names))
    without_code = regex.sub(r"`[^`]*`", "", PROSE[lesson])
    assert find_chinese_names(" ".join(BRACKETS.findall(without_code))) - glossary_names == set()


def test_every_bold_term_has_its_glossary_name():
    definitions = {definition for text in PROSE.values() for definition in DEFINITION.findall(text)}
    assert ("corpus", "语料库") in definitions  # so the scan does see them
    glossary_names = [
        (set(extract_stems(entry.term)), find_chinese_names(" ".join(entry.names)))
        for entry in ENTRIES
    ]
    unmatched = []
    for term, brackets in definitions:
        words, names = (
            set(extract_stems(term)),
            find_chinese_names(brackets.split(";")[0]),
        )  # a remark follows a ;
        if not any(words <= english and names <= chinese for english, chinese in glossary_names):
            unmatched.append((term, brackets))
    assert unmatched == []


@pytest.mark.parametrize("lesson", PROSE)
def test_every_entry_is_in_the_lesson_that_it_links_to(lesson):
    words = set(extract_stems(PROSE[lesson]))
    linked = [entry for entry in ENTRIES if lesson in entry.lessons]
    first_names = [regex.split(r" \(|, ", entry.term)[0] for entry in linked]
    assert [term for term in first_names if not set(extract_stems(term)) <= words] == []


def test_name_is_marked_only_if_absent_from_its_lessons():
    for entry in ENTRIES:
        assert entry.lessons, entry.term
        text = " ".join(PROSE[lesson] for lesson in entry.lessons)
        for name in entry.names:
            is_in_lesson = name.removesuffix(ABSENT_MARK) in text
            assert is_in_lesson != name.endswith(ABSENT_MARK), entry


def test_terms_are_sorted_and_unique():
    keys = [regex.sub(r"[^a-z\d ]", "", entry.term.lower().replace("-", " ")) for entry in ENTRIES]
    assert keys == sorted(set(keys))
