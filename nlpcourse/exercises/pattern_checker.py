"""An exercise whose answer is a regular expression, graded by the strings that it accepts."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import regex

from nlpcourse.core.i18n import gettext
from nlpcourse.extraction.templates import patterns
from nlpcourse.extraction.templates.full_width import describe_full_width
from nlpcourse.grading.results import CheckResult, Outcome
from nlpcourse.ui.prose import notice
from nlpcourse.ui.style import SEEN
from nlpcourse.ui.views import Html


@dataclass(frozen=True)
class AsPattern:
    """An exercise whose answer is a regular expression.

    Args:
        pattern: The reference solution.
        strings: The test strings. An answer must fully match the same ones as `pattern`.
        explanation: The message for a correct answer.
        mistakes: Each known incorrect pattern, and the diagnosis of one that behaves like it.
        hints: From the least revealing to the most.
    """

    pattern: str
    strings: Sequence[str]
    explanation: str
    mistakes: Mapping[str, str]
    hints: Sequence[str]

    def grade_answer(self, answer: Any) -> CheckResult:
        if isinstance(answer, re.Pattern | regex.Pattern) and isinstance(answer.pattern, str):
            answer = patterns.get_source(answer)
        if answer is None or answer is ... or (isinstance(answer, str) and answer in ("", "...")):
            message = gettext('Put a pattern, such as `r"\\d+"`, in place of the dots.')
            return CheckResult(Outcome.NOT_ATTEMPTED, message)
        if not isinstance(answer, str):
            message = gettext('Give the pattern in quotes, such as `r"\\d+"`.')
            return CheckResult(Outcome.UNPARSABLE, message)
        try:
            actual = self._find_matches(answer)
        except patterns.PatternError as error:
            return CheckResult(Outcome.INCORRECT, str(error))
        expected = self._find_matches(self.pattern)
        if actual == expected:
            return CheckResult(Outcome.CORRECT, gettext(self.explanation))
        message = f"{self._describe_failure(actual, expected)} {describe_full_width(answer)}"
        return CheckResult(Outcome.INCORRECT, message.strip())

    def render_solution(self) -> Html:
        content = f'`r"{self.pattern}"`\n{gettext(self.explanation)}'
        return notice(gettext("Solution."), content, SEEN)

    def _find_matches(self, pattern: str) -> set[str]:
        return patterns.find_full_matches(pattern, self.strings, "answer")

    def _describe_failure(self, actual: set[str], expected: set[str]) -> str:
        string = next(string for string in self.strings if string in actual ^ expected)
        if string in actual:
            failure = gettext('It accepts `"{string}"`, but should reject it.', string=string)
        else:
            failure = gettext('It rejects `"{string}"`, but should accept it.', string=string)
        for mistaken_pattern, diagnosis in self.mistakes.items():
            if self._find_matches(mistaken_pattern) == actual:
                return f"{gettext(diagnosis)}\n{failure}"
        return failure
