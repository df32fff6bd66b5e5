import re

import pandas as pd
import pytest

from nlpcourse.datasets import Collection

JUDGEMENTS = {"q": {0: 1}, "r": {1: 1}}
LINKS = [(0, 1), (1, 2), (2, 0)]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, ["1,200"]),
        ({"judgements": JUDGEMENTS}, ["1,200", "2"]),
        ({"links": LINKS}, ["1,200", "3"]),
        ({"judgements": JUDGEMENTS, "links": LINKS}, ["1,200", "2", "3"]),
    ],
)
def test_repr_gives_the_non_zero_sizes(fields, expected):
    collection = Collection(pd.Series(["text"] * 1200), **fields)
    assert re.findall(r"\d[\d,]*", repr(collection)) == expected


def test_repr_uses_the_singular_for_each_count_of_one():
    collection = Collection(pd.Series(["text"]), judgements={"q": {0: 1}}, links=[(0, 0)])
    assert re.findall(r"document\w*|quer\w+|link\w*", repr(collection)) == [
        "document",
        "query",
        "link",
    ]
