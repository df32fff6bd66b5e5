"""Snippets quote the document's own text, and highlight the query's matches."""

import random

import pytest

from nlpcourse.exercises.lessons import build_a_search_engine as solutions
from nlpcourse.retrieval import Index
from nlpcourse.retrieval.highlighter import best_window
from nlpcourse.text import words


def split_at_spaces(text):
    return text.split(" ")


def build_snippet(text, query, index_options=None, **snippet_options):
    return Index([text], **index_options or {}).snippets(query, [0], **snippet_options)[0]


@pytest.mark.parametrize(
    ("text", "query", "options", "expected"),
    [
        ("“The Cat,” she\n said.", "cat", {}, "“The [Cat],” she said."),
        ("Ferries sail", "ferry", {"index_options": {"stem": True}}, "[Ferries] sail"),
        ("the cat", "the cat", {"index_options": {"stop_words": True}}, "the [cat]"),
        (
            "ﬁne… ＣＡＴ ½ cafe\u0301 İ ΟΔΟΣ",
            "cat café οδος",
            {},
            "ﬁne… [ＣＡＴ] ½ [cafe\u0301] İ [ΟΔΟΣ]",
        ),
        ("li\xadbrary cat", "library", {}, "[li\xadbrary] cat"),
        ("我在图书馆看书。", "图书馆", {"boolean": True}, "我在[图书馆]看书。"),
        (
            "a hot day, a hot dog",
            '"hot dog" OR NOT day',
            {"boolean": True},
            "a hot day, a [hot dog]",
        ),
        ("a b c d a e", "a NEAR/1 e", {"boolean": True}, "a b c d [a e]"),
        ("a b it's z at $1,299.00 or so", "z", {"size": 4}, "… [z] at $1,299.00 …"),
        ("a b it's z c d e f g", "z", {"size": 5}, "… it's [z] c d e …"),
        ("a b.\nc z d e f g h", "z", {"size": 5}, "… c [z] d e f …"),
        ("a a a a b c d e a z f g h i", "a z", {"size": 5}, "… e [a z] f g …"),
        ("a b c d e", "zebra", {"size": 2}, "a b …"),
        ("Cat!\n(A cat)", "cat", {"titles": True}, "(A [cat])"),
        ("C++ and c", "C++", {"index_options": {"tokenize": str.split}}, "[C++] and c"),
        ("", "cat", {}, ""),
        ("cat\n", "cat", {"titles": True}, "[cat]"),
        (
            "one " * 300 + "cat",
            "cat",
            {"index_options": {"tokenize": split_at_spaces}, "size": 2},
            "… one [cat]",
        ),
    ],
)
def test_snippet_highlights_original_text(text, query, options, expected):
    assert repr(build_snippet(text, query, **options)) == expected


@pytest.mark.parametrize("seed", range(20))
def test_term_is_highlighted_at_any_position_of_long_document(seed):
    rng = random.Random(seed)
    fillers = ["ab ", "Ｘy, ", "猫", "狗。", "é… ", "½ ", "\n\n", "℃ ", "x\u200bz ", "-" * 300]
    prefix, suffix = ("".join(rng.choices(fillers, k=rng.choice([0, 3, 3000]))) for _ in range(2))
    document = f"{prefix}Needle {suffix}"
    snippet = build_snippet(document, "needle")
    assert [text for text, is_highlighted in snippet.pieces if is_highlighted] == ["Needle"]
    assert " ".join(words(repr(snippet))) in " ".join(words(document))
    assert len(repr(snippet)) < 1500


def test_highlight_is_aligned_in_long_segmented_chinese_document():
    document = "图书馆 学生会 北京 " * 300 + "饺子 " + "学生会 " * 50
    snippet = build_snippet(document, "饺子", {"tokenize": str.split}, size=5)
    assert repr(snippet) == "… 北京 [饺子] 学生会 学生会 学生会 …"


@pytest.mark.parametrize("seed", range(20))
def test_best_window_matches_exercise_solution(seed):
    rng = random.Random(seed)
    positions = [sorted(rng.sample(range(80), rng.randint(1, 6))) for _ in range(3)]
    assert best_window(positions, 9) == solutions.best_window(positions, 9)


def test_snippets_escape_html():
    markup = Index({"<script>": "a <script> b"}).snippets("script", ["<script>"])._repr_html_()
    assert "<script" not in markup
    assert "&lt;<mark" in markup
