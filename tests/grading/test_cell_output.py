"""`check`, `hint` and `solution` as a student calls them, in the cells of an IPython shell."""

import subprocess
import sys

import pytest

from nlpcourse import practice
from nlpcourse.exercises import check
from nlpcourse.grading.xor_operator import XOR_ADVICE

PROBLEM = 'problem = practice.problem("parameters", 1)\n'
# Each case is the cells to run, and how often each text must appear in the last cell's output.
CELL_CASES = [
    (['hint("2.1.1")\ncheck("2.1.1", 0.9)'], {"Hint 1": 1, "Not yet": 1}),
    (['check("2.1.1", 0.9)\nsolution("2.1.1")\nx = 1'], {"Not yet": 1, "Solution.": 1}),
    (['solution("0.1.2")\nhint("0.1.2")'], {"Solution.": 1, "Hint 1": 1}),
    (['for x in (0.8, 0.9):\n    check("2.1.1", x)'], {"Not yet": 2}),
    (['if not check("2.1.1", 0.9):\n    hint("2.1.1")'], {"Not yet": 0, "Hint 1": 1}),
    (['result = check("2.1.1", 0.9)\nprint(result)'], {"Not yet": 1}),
    (['display(hint("2.1.1"))\nx = 1'], {"Hint 1": 1}),
    (
        [PROBLEM + "problem.hint\nproblem.check(1)\nproblem.solution"],
        {"Hint.": 1, "Not yet": 1, "Answer:": 1},
    ),
    (['answer = 6+6^2+6^3\ncheck("4.2.2", answer)'], {XOR_ADVICE: 1, "is not 7": 0}),
    (["cube = 30^3\nanswer = 30 * cube", "1 +", 'check("2.1.2", answer)'], {XOR_ADVICE: 1}),
    (['answer = 30^3\nanswer += 1\ncheck("2.1.2", answer=answer)'], {XOR_ADVICE: 1}),
    (['answer = 30^4\nanswer = 12\ncheck("2.1.2", answer)'], {XOR_ADVICE: 0, "Not yet": 1}),
    (['other = 30^4\ncheck("2.1.2", 12)  # not 30^4'], {XOR_ADVICE: 0, "Not yet": 1}),
    (['check("2.1.2", "30^4")'], {XOR_ADVICE: 0, "Correct": 1}),
    ([PROBLEM + "problem.check(30^3)"], {XOR_ADVICE: 1}),
    (['answer = (1/9)^2\ncheck("2.1.1", answer)'], {XOR_ADVICE: 1}),
    (['def f(ps):\n    return 2^len(ps)\ncheck("3.1.4", f)'], {XOR_ADVICE: 1}),
]
SHELL_SCRIPT = """
import ast, sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
shell.run_cell("from nlpcourse import practice; from nlpcourse.exercises import *")
for cells in ast.literal_eval(sys.stdin.read()):
    for cell in cells:
        print("<cell>")
        shell.run_cell(cell, store_history=True)
    print("<case>")
"""


@pytest.fixture(scope="module")
def cell_outputs(tmp_path_factory):
    """Return each case's output. The shell is a singleton, so it runs in its own process."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("IPYTHONDIR", str(tmp_path_factory.mktemp("ipython")))
        output = subprocess.check_output(
            [sys.executable, "-X", "utf8", "-c", SHELL_SCRIPT],
            input=repr([cells for cells, _ in CELL_CASES]),
            encoding="utf-8",
        )
    return [case.split("<cell>")[-1] for case in output.split("<case>")]


@pytest.mark.slow
@pytest.mark.parametrize("index", range(len(CELL_CASES)))
def test_cell_displays_each_result_once(cell_outputs, index):
    _, expected = CELL_CASES[index]
    assert {text: cell_outputs[index].count(text) for text in expected} == expected


def test_xor_is_explained_in_a_script():
    answer = 30 ^ 3
    assert check("2.1.2", answer).message == XOR_ADVICE


def test_only_correct_result_is_true():
    answers = [1 / 15, 0.9, ..., "what?"]
    assert [bool(check("2.1.1", answer)) for answer in answers] == [True, False, False, False]
    problem = practice.problem("add-one", seed=3)
    answers = ["2/11", "2/9", "", "what?", "0.2"]
    assert [bool(problem.check(answer)) for answer in answers] == [True, *[False] * 4]
