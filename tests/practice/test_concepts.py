"""The concept questions."""

import pytest

from nlpcourse import practice
from nlpcourse.practice.catalogue import LESSON_TOPICS
from nlpcourse.practice.concepts import REVEALED_BY


def test_concept_questions_cover_every_lesson_and_give_a_reason_for_each_option():
    assert {kind.lesson for kind in practice.CONCEPTS.values()} == set(LESSON_TOPICS)
    assert len(LESSON_TOPICS) >= 16
    assert not practice.CONCEPTS.keys() & practice.KINDS.keys()
    assert {name for names in REVEALED_BY.values() for name in names} <= practice.KINDS.keys()
    for name in practice.CONCEPTS:
        problems = [practice.problem(name, seed) for seed in range(40)]
        assert {problem.answer for problem in problems} == set("abcd")
        assert (
            len({problem.question.options["abcd".index(problem.answer)] for problem in problems})
            == 1
        )
        results = [problems[0].check(f"（{letter}）") for letter in "ABCD"]
        assert sorted(result.outcome.name for result in results) == ["CORRECT"] + ["INCORRECT"] * 3
        assert len(set(map(repr, results))) == 4


@pytest.mark.parametrize("guess", [min, max])
def test_option_length_does_not_reveal_the_answer(guess):
    problems = [practice.problem(name, 1) for name in practice.CONCEPTS]
    is_guessed = [
        problem.question.options.index(guess(problem.question.options, key=len))
        == "abcd".index(problem.answer)
        for problem in problems
    ]
    assert sum(is_guessed) < len(is_guessed) / 3
