"""Tokenization, stemming and stop words apply to documents and queries alike."""

import pickle

import pandas as pd

from nlpcourse.retrieval import Analyser, Index

STEMMED_INDEX = Index(
    ["The history of the ferries", "A history, ferry", "history in a ferry"],
    stem=True,
    stop_words=True,
)


def test_stop_word_may_span_several_tokens():
    index = Index(["我们喜欢猫", "我喜欢狗"], stop_words=["我们"])
    assert index.analyser("我们和我") == ["和", "我"]
    assert index.lengths.tolist() == [3, 4]
    assert "们" not in index.vocabulary
    assert index.search("我们").empty
    assert index.boolean("我们 AND 喜欢") == [0, 1]
    assert index.boolean("我") == [1]
    assert repr(index.snippets("猫", [0])[0]) == "我们喜欢[猫]"


def test_stop_word_keeps_its_position_but_adds_no_length():
    assert STEMMED_INDEX.lengths.tolist() == [2, 2, 2]
    assert STEMMED_INDEX.positions("FERRY").to_dict() == {0: [4], 1: [2], 2: [3]}
    assert STEMMED_INDEX.boolean('"histories of the ferry"') == [0, 2]
    assert STEMMED_INDEX.boolean('"the history ferry"') == [1]


def test_operators_ignore_stop_word_operands():
    for query in ("ferry AND the", "ferry NOT the", "the NEAR/1 ferry"):
        assert STEMMED_INDEX.boolean(query) == [0, 1, 2]
    for query in ("zebra OR the", "NOT the"):
        assert STEMMED_INDEX.boolean(query) == []


def test_stemmed_index_can_be_pickled():
    assert pickle.loads(pickle.dumps(STEMMED_INDEX)).boolean("ferries") == [0, 1, 2]


def test_custom_stemmer_tokenizer_and_stop_words():
    assert Analyser(stem="german", stop_words=["Die"])("Die Katzen 猫") == ["katz", "猫"]
    assert Analyser(lambda text: iter(text.split()), stop_words=pd.Series(["a\n"]))("a b") == ["b"]


def test_str_split_keeps_segmented_chinese_words():
    index = Index(["我 爱 北京", "北 方"], tokenize=str.split)
    assert (index.L, index.search("北京").index.tolist()) == (2.5, [0])
