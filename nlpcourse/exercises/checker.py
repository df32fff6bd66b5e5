"""The exercise types. An incorrect answer gives a `CheckResult`, never an exception.

Each type holds its messages untranslated, marked with `N_`, and translates them when it grades.
"""

import copy
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Protocol

from nlpcourse.core.i18n import gettext
from nlpcourse.exercises.function_results import (
    call_safely,
    describe_error_location,
    describe_type_mismatch,
    format_value,
    is_equivalent,
)
from nlpcourse.grading.grader import grade_answer
from nlpcourse.grading.keys import AnswerKey, build_letter_key
from nlpcourse.grading.number_keys import ROUNDING_TOLERANCE, build_count_key, build_number_key
from nlpcourse.grading.parsing import is_blank
from nlpcourse.grading.results import CheckResult, Outcome
from nlpcourse.grading.xor_operator import XOR_ADVICE, has_xor_in_body
from nlpcourse.ui.prose import code, notice
from nlpcourse.ui.source import Listing, show_source
from nlpcourse.ui.style import SEEN
from nlpcourse.ui.views import Html
from nlpcourse.working import Working

_THREE_DIGIT_TOLERANCE = 0.005  # the largest relative error from rounding to three digits


class Exercise(Protocol):
    """The interface that `check`, `hint` and `solution` use."""

    @property
    def hints(self) -> Sequence[str]: ...

    def grade_answer(self, answer: Any) -> CheckResult: ...

    def render_solution(self) -> Html | Listing: ...


@dataclass(frozen=True)
class ByHand:
    """An exercise whose answer is a number.

    Args:
        working: Returns the solution, whose last step is the answer.
        explanation: The message for a correct answer.
        mistakes: Each known incorrect number, and its diagnosis.
        hints: From the least revealing to the most.
        rounding: Which results a student may round. "intermediate" allows an error of 1%, "final"
            is for a single division, and "none" is for a count.
    """

    working: Callable[[], Working]
    explanation: str
    mistakes: Mapping[float, str]
    hints: Sequence[str]
    rounding: Literal["intermediate", "final", "none"] = "intermediate"

    def build_key(self) -> AnswerKey:
        """Return the answer key, in the current language."""
        answer, explanation = self.working().result, gettext(self.explanation)
        mistakes = [(gettext(diagnosis), value) for value, diagnosis in self.mistakes.items()]
        if self.rounding == "none":
            return build_count_key(round(answer), mistakes, explanation)
        tolerance = ROUNDING_TOLERANCE if self.rounding == "intermediate" else 0
        # A mistake can be within `tolerance` here, so a decimal nearer to one must not pass.
        key = build_number_key(answer, mistakes, explanation, tolerance, miscounts=self.mistakes)
        exact_response, *approximate_responses = key.accepted
        approximate_responses = [
            replace(response, message=f"{response.message}\n{explanation}")
            for response in approximate_responses
        ]
        return replace(key, accepted=[exact_response, *approximate_responses])

    def grade_answer(self, answer: Any) -> CheckResult:
        if is_blank(answer):
            message = gettext("Put your number in place of the three dots.")
            return CheckResult(Outcome.NOT_ATTEMPTED, message)
        return grade_answer(self.build_key(), answer)

    def render_solution(self) -> Html:
        working = self.working()
        summary = notice(gettext("Solution."), gettext(self.explanation), SEEN)
        return Html(working._repr_html_() + summary.markup, f"{working}\n{summary}")


@dataclass(frozen=True)
class Concept:
    """A multiple-choice exercise.

    Args:
        letter: The correct option.
        responses: Each option's letter, and why it is correct or incorrect.
        hints: From the least revealing to the most.
    """

    letter: str
    responses: Mapping[str, str]
    hints: Sequence[str]

    def build_key(self) -> AnswerKey:
        """Return the answer key, in the current language."""
        messages = {letter: gettext(message) for letter, message in self.responses.items()}
        return build_letter_key(self.letter, messages)

    def grade_answer(self, answer: Any) -> CheckResult:
        if is_blank(answer):
            message = gettext("Put a letter, in quotes, in place of the three dots.")
            return CheckResult(Outcome.NOT_ATTEMPTED, message)
        return grade_answer(self.build_key(), answer)

    def render_solution(self) -> Html:
        heading = gettext("Solution: {letter}.", letter=self.letter)
        return notice(heading, gettext(self.responses[self.letter]), SEEN)


@dataclass(frozen=True)
class InCode:
    """An exercise whose answer is a function.

    Args:
        function: The reference implementation, whose source is shown as the solution.
        cases: Its argument tuples, smallest first.
        explanation: The message for a correct answer.
        mistakes: Each known incorrect function, and the diagnosis of one that behaves like it.
        hints: From the least revealing to the most.
    """

    function: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    explanation: str
    mistakes: Mapping[Callable[..., Any], str]
    hints: Sequence[str]

    def grade_answer(self, answer: Any) -> CheckResult:
        if not callable(answer) and not is_blank(answer):
            message = gettext("Pass the function itself: its name, with no brackets after it.")
            return CheckResult(Outcome.UNPARSABLE, message)
        copied_cases = [copy.deepcopy(case) for case in self.cases]
        results = [] if is_blank(answer) else [call_safely(answer, case) for case in copied_cases]
        if any(result is ... for result in results) or all(result is None for result in results):
            outcome = Outcome.NOT_ATTEMPTED
            lines = [
                gettext("Your function gives no answer yet. It must `return` it, not print it.")
            ]
        elif lines := self._describe_failure(answer, results):
            outcome = Outcome.INCORRECT
        else:
            outcome, lines = Outcome.CORRECT, [gettext(self.explanation)]
        lines.append(self._describe_mutation(copied_cases))
        return CheckResult(outcome, "\n".join(filter(None, lines)))

    def render_solution(self) -> Listing:
        introduction = f"**{gettext('Solution.')}** {gettext(self.explanation)}"
        return show_source(self.function, introduction)

    def _run_cases(self, function: Callable[..., Any]) -> list[Any]:
        return [call_safely(function, copy.deepcopy(case)) for case in self.cases]

    def _describe_failure(self, answer: Callable[..., Any], results: list[Any]) -> list[str]:
        """Return the feedback lines for the first case that fails, or [] if all pass."""
        expected_results = self._run_cases(self.function)
        has_passed = list(map(is_equivalent, results, expected_results))
        if all(has_passed):
            return []
        index = has_passed.index(False)
        case, actual, expected = self.cases[index], results[index], expected_results[index]
        # A notebook that was saved from an earlier lesson may define it under another name.
        name = getattr(answer, "__name__", "")
        name = name if str(name).isidentifier() else self.function.__name__
        placeholders = {
            "call": f"`{name}({', '.join(map(format_value, case))})`",
            "actual": code(format_value(actual)),
            "expected": f"`{format_value(expected)}`",
        }
        if isinstance(actual, BaseException):
            failure = gettext("{call} raised {actual}, but should give {expected}.", **placeholders)
        else:
            failure = gettext("{call} gave {actual}, but should give {expected}.", **placeholders)
        if diagnosis := self._diagnose_results(results, expected_results):
            lines = [diagnosis, failure]
        else:
            location = describe_error_location(actual, answer)
            lines = [failure, location or describe_type_mismatch(actual, expected)]
        if has_xor_in_body(answer) and not has_xor_in_body(self.function):
            lines.append(gettext(XOR_ADVICE))
        return lines

    def _diagnose_results(self, results: list[Any], expected_results: list[Any]) -> str:
        for mistaken_function, diagnosis in self.mistakes.items():
            if all(map(is_equivalent, results, self._run_cases(mistaken_function))):
                return gettext(diagnosis)
        if is_equivalent(results, expected_results, _THREE_DIGIT_TOLERANCE):
            return gettext("Nearly. Do not round the result.")
        return ""

    def _describe_mutation(self, copied_cases: list[tuple[Any, ...]]) -> str:
        """Return a warning if an argument in `copied_cases` no longer equals its original."""
        names = inspect.signature(self.function).parameters
        for copied_case, case in zip(copied_cases, self.cases, strict=True):
            for name, argument, original in zip(names, copied_case, case, strict=False):
                if not is_equivalent(argument, original):
                    return gettext(
                        "Take care: your function changes the caller's `{name}`. Use a copy.",
                        name=name,
                    )
        return ""
