"""Invariants of every exercise of every lesson."""

import json
import re

import pytest

from nlpcourse.course.curriculum import LESSONS
from nlpcourse.exercises import EXERCISES, check, hint, solution
from nlpcourse.exercises.checker import ByHand, Concept, InCode
from nlpcourse.exercises.pattern_checker import AsPattern
from nlpcourse.grading import AnswerKey, Outcome, grade_answer
from tests.support.hand_computed_answers import HAND_COMPUTED_ANSWERS
from tests.support.pseudo_locale import PREFIX

KEYED_NUMBERS = [number for number in EXERCISES if isinstance(EXERCISES[number], ByHand | Concept)]


def read_code_cells(lesson):
    cells = json.loads(lesson.path.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def read_stubs(lesson):
    """Return the source of each exercise's cell in `lesson`, by exercise number."""
    matches = (re.search(r'check\("(.+?)"', source) for source in read_code_cells(lesson))
    return {match[1]: match.string for match in matches if match}


STUBS = {number: stub for lesson in LESSONS.values() for number, stub in read_stubs(lesson).items()}


def get_correct_answer(number):
    """Return the answer to exercise `number` as a student would give it."""
    exercise = EXERCISES[number]
    if isinstance(exercise, ByHand):
        value = exercise.working().result
        return round(value) if exercise.rounding == "none" else f"{value:#.3g}"
    if isinstance(exercise, Concept):
        return exercise.letter
    if isinstance(exercise, AsPattern):
        return exercise.pattern
    namespace = {}  # the solution is pasted into the lesson, after its imports
    exec(read_code_cells(LESSONS[number.rpartition(".")[0]])[0], namespace)
    exec(solution(number).code, namespace)
    return namespace[re.search(r"def (\w+)", STUBS[number])[1]]


def get_mistakes(exercise):
    if not isinstance(exercise, Concept):
        return exercise.mistakes
    return {
        letter: text for letter, text in exercise.responses.items() if letter != exercise.letter
    }


@pytest.mark.parametrize("lesson_number", [number for number in LESSONS if number != "7.2"])
def test_lesson_has_four_exercises_and_every_type(lesson_number):
    numbers = [number for number in EXERCISES if number.startswith(f"{lesson_number}.")]
    assert list(read_stubs(LESSONS[lesson_number])) == numbers
    assert len(numbers) >= 4
    required_types = ByHand, Concept, InCode
    exercises = [EXERCISES[number] for number in numbers]
    assert all(isinstance(exercise, (*required_types, AsPattern)) for exercise in exercises)
    for required_type in required_types:
        assert any(isinstance(exercise, required_type) for exercise in exercises)


@pytest.mark.parametrize(("number", "expected"), HAND_COMPUTED_ANSWERS.items())
def test_answer_equals_hand_computation(number, expected):
    exercise = EXERCISES[number]
    assert exercise.working().result == pytest.approx(expected)
    assert check(number, expected).passed
    assert isinstance(expected, int) or exercise.rounding != "none"


@pytest.mark.parametrize("number", EXERCISES)
def test_solution_passes(number):
    assert check(number, get_correct_answer(number)).outcome == Outcome.CORRECT
    assert EXERCISES[number].hints[0] in repr(hint(number))
    assert "Solution" in repr(solution(number))


@pytest.mark.parametrize("number", EXERCISES)
def test_unedited_stub_is_not_attempted(number):
    results = []
    exec(STUBS[number], {"check": lambda *arguments: results.append(check(*arguments))})
    assert [result.outcome for result in results] == [Outcome.NOT_ATTEMPTED]


@pytest.mark.parametrize("number", EXERCISES)
def test_known_mistake_gets_its_diagnosis(number):
    exercise = EXERCISES[number]
    answers = list(get_mistakes(exercise).items())
    assert answers
    if isinstance(exercise, ByHand) and exercise.rounding != "none":
        answers += [(f"{value:#.3g}", diagnosis) for value, diagnosis in answers]
    for answer, diagnosis in answers:
        result = check(number, answer)
        assert (result.outcome, diagnosis in result.message) == (Outcome.INCORRECT, True), answer


@pytest.mark.parametrize("number", KEYED_NUMBERS)
def test_key_grades_the_same_from_json(number):
    exercise = EXERCISES[number]
    key = AnswerKey.from_dict(
        json.loads(json.dumps(exercise.build_key().to_dict(), allow_nan=False))
    )
    for answer in [get_correct_answer(number), *get_mistakes(exercise), "0.5", "what?"]:
        assert grade_answer(key, answer) == exercise.grade_answer(answer)


@pytest.mark.parametrize("number", EXERCISES)
def test_grading_does_not_depend_on_the_language(number, pseudo_locale):
    result = check(number, get_correct_answer(number))
    assert (result.passed, result.message[0]) == (True, PREFIX)
    for answer, diagnosis in get_mistakes(EXERCISES[number]).items():
        assert PREFIX + diagnosis in check(number, answer).message
