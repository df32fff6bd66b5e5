"""How the engine matches Chinese, symbols, accents, stop words and file names."""

import random

import pytest

from nlpcourse.engine import SearchEngine
from tests.support.web_engine import WEB, WEB_ENGINE

ENGINE = SearchEngine(
    {
        "c-sharp": "Languages\nC# is a language that runs on .NET.",
        "c-plus-plus": "Languages\nC++17 is a language.",
        "oranges": "Fruit\nOranges have lots of vitamin C in them.",
        "carrots": "Vegetables\nCarrots have lots and lots of good vitamin A in them.",
        "coffee": "Coffee\nA naïve café on the Straße in Zürich.",
        "band": "Bands\nThe Who played loud songs on tour.",
        "fisherman": "Who is the man with a net? It is what it is. We may resume.",
        "health": "Health\nThe WHO said so in May.",
        "office": "Help\nAsk IT about your résumé, R&D, AT&T and A* search.",
        "hamlet": "To be or not to be",
        "notes/week_3.md": "Smoothing\nAdd one.",
        "报告/期末复习.pdf": "内容\n你好",
    }
)


@pytest.mark.parametrize(
    ("query", "expected_top_id", "expected_count"),
    [
        ("C#", "c-sharp", 1),
        ("Ｃ＃语言", "c-sharp", 1),
        ("c++", "c-plus-plus", 1),
        ("C", "oranges", 1),
        ("C# AND language", "c-sharp", 1),
        (".NET", "c-sharp", 1),
        ("net", "fisherman", 1),
        ("A*", "office", 1),
        ("R&D", "office", 1),
        ("r&d", "office", 1),
        ("AT&T", "office", 1),
        ("vitamin C", "oranges", 2),
        ("vitamin A", "carrots", 2),
        ("vitamin a", "carrots", 2),
        ("cafe", "coffee", 1),
        ("cafe\u0301s", "coffee", 1),
        ("naive zurich strasse", "coffee", 1),
        ("résumé", "office", 2),
        ('"The Who"', "band", 2),
        ('"the who" AND tour', "band", 1),
        ("The Who", "band", 2),
        ("WHO", "health", 1),
        ("IT", "office", 1),
        ("news in May", "health", 1),
        ("to be or not to be", "hamlet", 1),
        ("week 3", "notes/week_3.md", 1),
        ("week_3.md", "notes/week_3.md", 1),
        ("notes AND smoothing", "notes/week_3.md", 1),
        ("期末", "报告/期末复习.pdf", 1),
        ("复习.pdf", "报告/期末复习.pdf", 1),
    ],
)
def test_expected_page_ranks_first(query, expected_top_id, expected_count):
    scores = ENGINE.search(query).score
    assert (scores.index[0], ENGINE.count(query)) == (expected_top_id, expected_count)
    assert (scores.iloc[1:] < scores.iloc[0]).all()
    assert ENGINE.understand(query) == query
    assert ENGINE.explain(query, expected_top_id).result == scores.iloc[0]


def test_quoted_stop_word_must_match():
    engine = SearchEngine(["flights to London", "flights from London", "tin cans", "I can go"])
    assert engine.search('"flights to London"').index.tolist() == [0]
    assert engine.search("flights to London").index.tolist() == [0, 1]
    assert engine.search("cans").index.tolist() == [2]


def test_snippet_excludes_file_name():
    assert repr(ENGINE.snippets("week", ["notes/week_3.md"])) == "notes/week_3.md: Add one."


def test_highlights_cover_accented_and_chinese_words():
    assert "[café]" in repr(ENGINE.snippets("cafe", ["coffee"]))
    assert repr(ENGINE.highlight("复习", "期末复习.pdf")) == "期末[复习].pdf"


@pytest.mark.parametrize("word", ["饺子", "大学", "图书馆", "学生会", "我们", "熊猫", "区块链"])
def test_chinese_word_matches_exactly_the_pages_containing_it(word):
    expected_ids = {page_id for page_id, text in WEB.documents.items() if word in text}
    assert set(WEB_ENGINE.search(word, top=None).index) == expected_ids
    assert WEB_ENGINE.count(word) == len(expected_ids)


def test_chinese_word_matches_only_as_phrase():
    engine = SearchEngine(["学生用大火", "我们今天去大学看书", "猫"])
    assert engine.search("大学").index.tolist() == [1]
    assert engine.search("大 学").index.tolist() == [0, 1]


def test_chinese_word_spans_line_break_but_not_punctuation():
    engine = SearchEngine(["很大，学生多", "很大\n\n学生多", "很大\r\n\r\n学生多", "我上大\n学了"])
    assert engine.search("大学").index.tolist() == engine.search('"大学"').index.tolist() == [3]


def test_chinese_name_containing_stop_word_matches_as_phrase():
    engine = SearchEngine(["主教亚他那修的著作", "亚军正在修车", "他在那边"])
    assert engine.search("亚他那修").index.tolist() == [0]


@pytest.mark.parametrize(
    ("query", "expected_top_id"),
    [
        ("饺子怎么做", "dumplings-zh"),
        ("渡轮票价", "ferry-zh"),
        ("图书馆几点开门？", "library-zh"),
        ("怎么借书", "library-zh"),
        ("学生票多少钱", "ferry-zh"),
        ("猫叫什么名字", "cats-zh"),
        ("猫饺子", "cats-zh"),
        ("晕船怎么办", "ferry-zh"),
        ("tennis court在哪里", "tennis-court"),
    ],
)
def test_chinese_question_ranks_expected_page_first(query, expected_top_id):
    assert WEB_ENGINE.search(query).index[0] == expected_top_id


@pytest.mark.parametrize("seed", range(5))
def test_highlight_is_aligned_in_long_chinese_page(seed):
    rng = random.Random(seed)
    pieces = rng.choices(["猫", "狗，", "鱼。”", "鸟\n\n", "虫\r\n\r\n", " C# ", "a.md "], k=2000)
    pieces.insert(rng.randrange(2000), "饺子")
    snippet = SearchEngine({"a.txt": "".join(pieces)}).snippets("饺子", ["a.txt"])["a.txt"]
    assert [text for text, is_highlighted in snippet.pieces if is_highlighted] == ["饺子"]
