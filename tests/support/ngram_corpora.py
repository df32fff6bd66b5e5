"""Small corpora, and a naive n-gram counter, for the tests of the language models."""

import random
from collections import Counter

from nlpcourse.lm import Speller
from nlpcourse.text import words

TINY_CORPUS = [["a", "b"], ["a", "c"]]
SPELLING_CORPUS = [
    "the cat sat on the mat",
    "my car is red",
    "more than ever and then we go 7",
    "café 猫",
]


def generate_corpus(seed, alphabet="abcd"):
    rng = random.Random(seed)
    return [rng.choices(alphabet, k=rng.randrange(9)) for _ in range(rng.randrange(1, 30))]


def generate_words(seed, word_count):
    rng = random.Random(seed)
    return ["".join(rng.choices("abc", k=rng.randint(1, 9))) for _ in range(word_count)]


def count_successors(corpus, history):
    """Count the tokens that follow `history`, by scanning `corpus`."""
    counts = Counter()
    for sentence in corpus:
        padded = ["<s>"] * len(history) + sentence + ["</s>"]
        for index in range(len(history), len(padded)):
            if padded[index - len(history) : index] == history:
                counts[padded[index]] += 1
    return counts


def fit_small_speller(order=1):
    return Speller(order).fit(map(words, SPELLING_CORPUS))
