"""Generated exam-style problems that check themselves, and exam papers made of them."""

from nlpcourse.practice.catalogue import KINDS, problem
from nlpcourse.practice.concepts import CONCEPTS
from nlpcourse.practice.exams import Paper, paper, papers
from nlpcourse.practice.problems import Problem
from nlpcourse.practice.widget import deal

__all__ = ["CONCEPTS", "KINDS", "Paper", "Problem", "deal", "paper", "papers", "problem"]
