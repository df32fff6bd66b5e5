"""`explore.bag`: shuffling a sentence, and comparing two sentences' n-gram vectors."""

import re

import pytest

from nlpcourse import explore
from nlpcourse.classify import Features
from nlpcourse.text import words
from nlpcourse.ui import BadInputError

EQUAL, EMPTY = "the same vector", "none"


@pytest.mark.parametrize("sentence", ["the film is good, not bad", "猫吃鱼", "no no no yes"])
def test_shuffle_gives_a_new_permutation(sentence):
    explorer = explore.bag(sentence)
    shuffle_button, _reset_button = explorer.buttons.values()
    for _ in range(10):
        previous_tokens = words(explorer.values["b"])
        shuffle_button.click()
        tokens = words(explorer.values["b"])
        assert sorted(tokens) == sorted(words(sentence))
        assert tokens not in (words(sentence), previous_tokens)


@pytest.mark.parametrize(
    ("a", "b", "expected_summaries"),
    [
        ("猫吃鱼", "鱼吃猫", [EQUAL, (4, 4), (2, 2)]),
        ("tea or milk or juice or water", "tea or juice or milk or water", [EQUAL, EQUAL, (6, 8)]),
        ("no no", "no", [(1, 1), (1, 1), EMPTY]),
        ("no", None, [EQUAL, EMPTY, EMPTY]),
    ],
)
def test_unequal_features_are_counted_for_each_order(a, b, expected_summaries):
    (picture,) = explore.bag(a, b).views
    summaries = [heading.split(": ")[1] for heading in picture.alt.split("; ")]
    actual = [tuple(map(int, re.findall(r"\d+", summary))) or summary for summary in summaries]
    assert actual == expected_summaries


def test_sentence_without_words_is_rejected():
    assert isinstance(explore.bag("?!").error, BadInputError)


@pytest.mark.parametrize(
    ("template", "expected_equal"),
    [
        ("{} but {}", False),
        ("it is {} but it is {}", False),
        ("it is {} here but it is {} here", True),
    ],
)
def test_only_one_pair_in_exercise_4_2_8_has_equal_vectors(template, expected_equal):
    sentences = [template.format("nice", "slow"), template.format("slow", "nice")]
    first_vector, second_vector = Features(words=2).fit_transform(sentences).toarray().tolist()
    assert (first_vector == second_vector) == expected_equal
