"""Hints about full-width punctuation in a pattern."""

import pytest

from nlpcourse import datasets, explore
from nlpcourse.extraction import Template
from nlpcourse.extraction.templates.full_width import describe_full_width
from tests.support.view_numbers import extract_numbers


@pytest.mark.parametrize(
    ("character", "replacement"), list(zip("（）？【。｜＋", "()?[.|+", strict=True))
)
def test_hint_names_character_and_replacement(character, replacement):
    hint = describe_full_width(f"a{character}")
    assert hint.index(f"“{character}”") < hint.index(f"“{replacement}”")
    assert describe_full_width(f"a{character}", text=character) == ""


@pytest.mark.parametrize(
    ("control_values", "characters"),
    [
        ({"target": r"\$\d+（\.\d\d）？"}, "（）？"),
        ({"target": r"\$\d+(\.\d\d)？"}, "？"),
        ({"target": r"\$【0-9】+"}, "【】"),
        ({"target": r"\$\d+(。\d\d)?"}, "。"),
        ({"target": r"\$\d+(\.\d\d)?", "prefix": "Price: |Now ｜only "}, "｜"),
    ],
)
def test_workbench_shows_hint(control_values, characters):
    view = explore.workbench().set(**control_values).views[0]
    assert describe_full_width(characters) in view.plain


def test_invalid_or_rejecting_pattern_shows_hint():
    assert describe_full_width("）") in str(explore.workbench().set(target=r"(\d+）").error)
    assert describe_full_width("？") in explore.automaton("ab？", "a").views[-1].plain
    assert describe_full_width("＋") in str(Template(target=r"\d＋").explain("42"))


def test_intended_chinese_punctuation_shows_no_hint():
    first_hint_sentence = describe_full_width("？").partition(".")[0]
    tagged = datasets.tagged(["价格（含税）：<price>30</price>元", "运费 5 元"])
    explorer = explore.workbench(tagged, {"price": Template("（含税）：", r"\d+")})
    assert extract_numbers(explorer.views[0])[-3:] == [1, 0, 0]  # found, wrong, missed
    assert explore.automaton("（a）", "（a）").views[-1].plain.startswith("Accepted")
    assert first_hint_sentence not in explore.automaton("（a）", "（b）").views[-1].plain
    assert first_hint_sentence not in repr(explore.workbench().set(target=r"[$¥￥]\d+").views)
