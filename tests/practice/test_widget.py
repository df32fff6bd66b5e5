"""The practice widget: its menus, and its record of first attempts."""

import pytest

from nlpcourse import practice


def test_only_first_parsable_attempt_is_recorded():
    widget = practice.deal("f1", seed=7)
    assert repr(widget.problem) == repr(practice.problem("f1", 7))
    for answer in ("", "what?", widget.problem.written_answer, "0.99"):
        widget.answer_box.value = answer
        widget.buttons["check"].click()
    widget.buttons["next"].click()
    assert widget.answer_box.value == widget.feedback.value == ""
    widget.buttons["hint"].click()
    assert "lesson 5.3" in widget.feedback.value
    widget.buttons["solution"].click()
    widget.answer_box.value = widget.problem.written_answer
    widget.buttons["check"].click()
    assert widget.first_attempts == {"5.3": [True, False]}
    assert "5.3 Evaluation: 1 of 2" in widget.scores.value


@pytest.mark.parametrize(
    ("kind", "menu", "values"),
    [("df", "df", ["occurrences", "documents"]), ("unknown-word", "unk", ["replace", "exam"])],
)
def test_changing_convention_gives_no_new_attempt(kind, menu, values):
    widget = practice.deal(kind)
    widget.buttons["solution"].click()
    for value in values:
        widget.menus[menu].value = value
        widget.answer_box.value = widget.problem.written_answer
        widget.buttons["check"].click()
        assert 'data-outcome="correct"' in widget.feedback.value
    assert list(widget.first_attempts.values()) == [[False]]


def test_repeated_concept_question_gives_no_new_attempt():
    widget = practice.deal("damping")
    widget.buttons["solution"].click()
    widget.buttons["next"].click()
    widget.answer_box.value = widget.problem.answer
    widget.buttons["check"].click()
    assert widget.first_attempts == {"5.4": [False]}


def test_every_kind_is_shown_with_random_seeds():
    def collect_calls():
        widget = practice.deal("5.2")
        widget.menus["question_type"].value, calls = "calculations", []
        for _ in range(6):
            calls.append(widget.problem.call)
            widget.show_next_problem()
        return calls

    first, second = collect_calls(), collect_calls()
    assert {call.split('"')[1] for call in first} == {
        "tf",
        "df",
        "idf",
        "hit-lists",
        "bm25",
        "bm25-best",
    }
    assert first != second


def test_menus_select_the_problem_in_any_language(pseudo_locale):
    widget = practice.deal("idf", seed=7)
    widget.menus["df"].value = "occurrences"
    assert widget.problem.call == 'practice.problem("idf", seed=7, df="occurrences")'
    for question_type in ("both", "calculations", "concepts"):
        widget.menus["question_type"].value = question_type
        for _, kinds in widget.menus["topic"].options:
            widget.menus["topic"].value = kinds
            assert widget.problem.kind in kinds
            assert widget.feedback.value == ""
    assert widget.problem.kind.name in practice.CONCEPTS
