"""Collections with judged queries, whose scores can be calculated by hand."""

from nlpcourse import datasets

# For "cat", BM25 ranks b above a. Documents c and d do not have that term.
SMALL_COLLECTION = datasets.Collection(
    {"a": "cat and dog", "b": "cat", "c": "near or not", "d": "kitten"},
    {1: "cat", 2: "near or not"},
    {1: {"a": 1, "d": 2}, 2: {"c": 1}},
)
# One document more than the depth of a ranking in `explore.systems`.
LARGE_COLLECTION = datasets.Collection(
    {f"d{number}": f"cat {number}" for number in range(1001)}, {1: "cat"}, {1: {"d7": 1}}
)
