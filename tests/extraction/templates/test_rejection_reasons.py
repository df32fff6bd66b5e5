from nlpcourse.extraction import Automaton, Template


def test_explain_gives_the_reason_for_each_rejection():
    assert [step.why for step in Automaton("ab+").explain("abb", "a", "abc", "b").steps] == [
        "",
        "it ends before the pattern does",
        "“c” cannot follow “ab”",
        "“b” cannot come first",
    ]
    working = Template("high ", r"\d+", "C").explain("low 9C, high 12 mph, high 25C")
    assert [(step.value, step.why[:11]) for step in working.steps] == [
        (0, "the prefix "),
        (0, "the postfix"),
        (1, ""),
    ]
    assert working.remark == "The rule “first” gives 25."
