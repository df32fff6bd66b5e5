"""Boolean queries return the documents that satisfy them."""

import random
import sqlite3
from contextlib import closing

import pytest

from nlpcourse import datasets
from nlpcourse.retrieval import Index, parse

INDEX = Index({1: "cat", 2: "dog", 3: "cat dog", 4: "fish the"})


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("cat OR NOT dog", [1, 3, 4]),
        ("NOT cat OR NOT dog", [1, 2, 4]),
        ("NOT NOT cat", [1, 3]),
        ("fish OR cat AND dog", [3, 4]),
        ("(fish OR cat) AND dog", [3]),
        ("cat dog", [3]),
        ("cat NOT dog", [1]),
        ("Cat or FISH", [1, 3, 4]),
        ("cat 或 fish", [1, 3, 4]),
        ("cat或者fish", [1, 3, 4]),
        ("非 cat", [2, 4]),
        ("非cat", [2, 4]),
        ("非（cat 或 dog）", [4]),
        ("cat 与 dog", [3]),
        ("cat 和 dog", [3]),
        ("cat 且 非 dog", [1]),
        ("（ｃａｔ\u3000ＯＲ fish）AND dog", [3]),
        ("“cat dog”", [3]),
        ("dog, cat", [3]),
        ("《dog》OR《fish》。", [2, 3, 4]),
        ('"dog cat"', []),
        ('"dog fish"', []),  # adjacent only across a document boundary
        ("dog NEAR fish", []),
        ("cat NEAR cat", []),
        ("zebra", []),
        ("NOT zebra", [1, 2, 3, 4]),
        (" ", []),
    ],
)
def test_query_returns_expected_ids(query, expected):
    assert INDEX.boolean(query) == expected
    explained_ids = [
        document_id for document_id in INDEX.ids if INDEX.explain_boolean(query, document_id).result
    ]
    assert explained_ids == expected


@pytest.mark.parametrize("documents", [[], [""]])
def test_empty_index_matches_nothing(documents):
    assert Index(documents, stem=True).boolean('cat NEAR dog OR "cat dog"') == []


def test_operators_inside_words_or_quotes_are_terms():
    index = Index(["android notes", "near-field", "to be or not", "rock and roll"])
    queries = ["android notes", "near-field", '"or" "not"', '"and"']
    assert [index.boolean(query) for query in queries] == [[0], [1], [2], [3]]


def test_chinese_word_matches_as_phrase():
    index = Index(["图书馆的猫", "书馆图", "我喜欢狗"])
    assert index.boolean("图书馆") == index.boolean("猫。图书") == index.boolean("猫！ 图书") == [0]
    assert index.boolean("图书馆OR狗") == index.boolean("猫 or 「喜欢」") == [0, 2]


def test_words_containing_operator_characters_are_terms():
    texts = ["非洲", "参与者", "或许", "而且", "战争与和平", "R&D", "AT&T", "e-mail", "猫", "饺子"]
    index = Index(texts)
    queries = [*texts[:4], '"战争与和平"', *texts[5:]]
    for document_id, query in enumerate(queries):
        assert index.boolean(query) == [document_id]
    assert index.boolean("猫 或 饺子") == [8, 9]
    assert index.boolean("非 非洲") == list(range(1, 10))
    assert index.boolean('"非"') == [0]


def sample_words(rng, word_count):
    return rng.choices("abcde", k=word_count)


def generate_query_pair(rng, depth=0):
    """Return one query in our syntax and in FTS5's, whose NEAR counts the tokens in between."""
    kind = rng.choice(["phrase", "NEAR", *["AND", "OR", "NOT"] * (depth < 3)])
    if kind == "phrase":
        query = f'"{" ".join(sample_words(rng, rng.randint(1, 3)))}"'
        return query, query
    if kind == "NEAR":
        *phrase_words, word = sample_words(rng, rng.randint(2, 3))
        if word in phrase_words:  # FTS5 lets the two operands overlap
            return generate_query_pair(rng, depth)
        phrase, distance = " ".join(phrase_words), rng.randint(1, 4)
        return f'"{phrase}" NEAR/{distance} "{word}"', f'NEAR("{phrase}" "{word}", {distance - 1})'
    left_pair, right_pair = (generate_query_pair(rng, depth + 1) for _ in range(2))
    operand_pairs = zip(left_pair, right_pair, strict=True)
    return tuple(f"({left}) {kind} ({right})" for left, right in operand_pairs)


@pytest.mark.parametrize("seed", range(10))
def test_random_queries_match_sqlite_fts5(seed):
    rng = random.Random(seed)
    texts = [" ".join(sample_words(rng, rng.randrange(12))) for _ in range(40)]
    index = Index(texts)
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("CREATE VIRTUAL TABLE pages USING fts5(text)")
        connection.executemany("INSERT INTO pages(rowid, text) VALUES (?, ?)", enumerate(texts))
        for _ in range(60):
            query, fts5_query = generate_query_pair(rng)
            rows = connection.execute("SELECT rowid FROM pages(?) ORDER BY rowid", [fts5_query])
            assert index.boolean(query) == [row_id for (row_id,) in rows], query
            assert parse(repr(parse(query))) == parse(query)


def test_near_distributes_over_or():
    index = Index(datasets.load("web").documents)
    actual = index.boolean('(cat OR "writing hour") NEAR/4 (library OR desk OR food)')
    expanded_query = " OR ".join(
        f"{left} NEAR/4 {right}"
        for left in ("cat", '"writing hour"')
        for right in ("library", "desk", "food")
    )
    assert len(actual) > 3
    assert actual == index.boolean(expanded_query)
