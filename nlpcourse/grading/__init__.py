"""The answer keys, grader and result type that exercises and practice problems share."""

from nlpcourse.grading.grader import grade_answer
from nlpcourse.grading.keys import AnswerKey, Range, Response
from nlpcourse.grading.results import CheckResult, Outcome

__all__ = ["AnswerKey", "CheckResult", "Outcome", "Range", "Response", "grade_answer"]
