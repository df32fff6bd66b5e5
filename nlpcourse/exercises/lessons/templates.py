"""The exercises of lesson 6.1, Templates."""

import re
from collections.abc import Callable
from typing import Any

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.core.result_counts import ResultCounts
from nlpcourse.exercises.checker import ByHand, Concept, Exercise, InCode
from nlpcourse.exercises.pattern_checker import AsPattern
from nlpcourse.extraction import Automaton, Template
from nlpcourse.grading.results import CheckResult, Outcome
from nlpcourse.working import Step, Working

AUTOMATON_INPUTS = ("ac", "abcbd", "a", "abb", "acd", "adb", "bcd", "abd")
WEATHER_REPORT = "Record high 41C. Today: high 28C, wind high 12 mph, low 9C. Sunday: high 25C."
TIME_STRINGS = [
    *("12:30", "09:05", "20:15", "19:45", "24:00", "12:60", "9:05", "12:5", "12.30", "1230"),
    *("", "2:5", "12", "1", ":30", "112:30", "12:300", "12::30"),
    *("ab:cd", "1a:30", "12:3a", "12:30 pm"),
    *(",5:30", "|5:30", "2,:30", "2|:30", "12:,5", "12:|5"),
    *(f"{hour:02}:{minute:02}" for hour in range(100) for minute in (0, 30, 59)),
    *(f"{hour:02}:{minute:02}" for hour in (0, 12, 23) for minute in range(100)),
]
PRICE_BY_PAGE = {
    "Was $30, now $25.": "$25",
    "Save $5: now $15.": "$15",
    "Only $8.": "$8",
    "Shipping is $4. The lamp is now $12.": "$12",
    "There is now $3 off, so you pay $9.": "$9",
}


class TemperatureByHand(ByHand):
    """Also diagnoses an answer such as "high 25C", which includes the prefix or the postfix."""

    PATTERN = r"(?P<prefix>high )?(?P<target>\d+) ?(?P<postfix>°?C|℃)?"
    CORRECT_TARGET = N_("You chose the right match.")
    ADVICE = N_(
        "The prefix and the postfix must match, but only the target is extracted. "
        "Give the number alone."
    )

    def grade_answer(self, answer: Any) -> CheckResult:
        match = isinstance(answer, str) and re.fullmatch(self.PATTERN, answer.strip(), re.I)
        if not match or not (match["prefix"] or match["postfix"]):
            return super().grade_answer(answer)
        result = super().grade_answer(match["target"])
        diagnosis = gettext(self.CORRECT_TARGET) if result.passed else result.message
        return CheckResult(Outcome.INCORRECT, f"{diagnosis} {gettext(self.ADVICE)}")


def choose_sale_price(matches: list[str]) -> str | None:
    if not matches:
        return None
    amounts = {match: float(match[1:].replace(",", "")) for match in matches}
    threshold = max(amounts.values()) / 2
    candidates = [match for match in matches if amounts[match] >= threshold]
    return min(candidates, key=lambda match: amounts[match])


def _parse_amount(match: str) -> float:
    return float(match[1:].replace(",", ""))


def _build_price_rule(
    is_candidate: Callable[[float, float], bool], sort_key: Callable[[str], Any] = _parse_amount
) -> Callable[[list[str]], str | None]:
    """Return a variant of `choose_sale_price` that filters by `is_candidate(amount, largest)`."""

    def choose_price(matches: list[str]) -> str | None:
        largest = max(map(_parse_amount, matches), default=0)
        candidates = [match for match in matches if is_candidate(_parse_amount(match), largest)]
        return min(candidates, key=sort_key, default=None)

    return choose_price


def _count_accepted_strings() -> Working:
    dfa = Automaton("a(b|c)*d?")
    steps = []
    for string in AUTOMATON_INPUTS:
        path = dfa.run(string)
        is_stuck = len(path) <= len(string)
        message = N_("it visits {path} and is stuck") if is_stuck else N_("it visits {path}")
        reason = gettext(message, path=" → ".join(map(str, path)))
        steps.append(Step(string, "", "", dfa.accepts(string), reason))
    total = Step(gettext("accepted"), "", "", sum(step.value for step in steps))
    return Working(gettext("1 for accepted, 0 for rejected"), [*steps, total])


def _extract_high_temperature() -> Working:
    template = Template("high ", r"\d+", "C", choose="smallest")
    numbers = f"min({', '.join(template.findall(WEATHER_REPORT))})"
    temperature = int(template.extract(WEATHER_REPORT))
    step = Step(gettext("answer"), gettext("the smallest match"), numbers, temperature)
    return Working(gettext("Numbers with “high ” just before them and “C” just after"), [step])


def _compute_span_f1() -> Working:
    working = ResultCounts(found=2, wrong=2, missed=3).explain()
    steps = working.select("precision", "recall", "f1").steps
    return Working(gettext("2 right, 2 wrong and 3 missed"), steps)


def _compute_recall_with_prefix() -> Working:
    template = Template("now ", r"\$\d+")
    steps = []
    for page, gold_price in PRICE_BY_PAGE.items():
        if price := template.extract(page):
            reason = gettext("the answer is {price}", price=price)
        else:
            reason = gettext("the answer is empty")
        steps.append(Step(page, "", "", price == gold_price, reason))
    correct_count, page_count = sum(step.value for step in steps), len(steps)
    numbers = f"{correct_count:g} / {page_count}"
    recall = Step(gettext("recall"), "", numbers, correct_count / page_count)
    return Working(gettext("1 for a right answer"), [*steps, recall])


EXERCISES: dict[str, Exercise] = {
    "6.1.1": ByHand(
        _count_accepted_strings,
        N_("The a leads to state 1, which loops on b or c. The d leads to 2. Both 1 and 2 accept."),
        mistakes={
            3: N_("The `?` makes d optional, so a string may end without it."),
            5: N_(
                "A `*` allows no repeats at all, and each repeat may choose afresh between b and c."
            ),
            7: N_("The whole string must match. Can anything follow d? Can the a be left out?"),
        },
        hints=[
            N_("Three states are enough: before the a, after the a, and after the d."),
            N_("State 1 has a loop for b and c. State 2 has no arrow out. Which states accept?"),
        ],
        rounding="none",
    ),
    "6.1.2": TemperatureByHand(
        _extract_high_temperature,
        N_("The template does as it is told, and returns Sunday's high. Today's was 28."),
        mistakes={
            41: N_("That is the first match. The rule asks for the smallest."),
            28: N_(
                "That is what a reader would answer. The template does not know what day it is."
            ),
            12: N_("12 has the prefix, but not the postfix."),
            9: N_("9 has the postfix, but not the prefix."),
        },
        hints=[
            N_("List the numbers that have both the prefix and the postfix."),
            N_("There are three."),
        ],
        rounding="none",
    ),
    "6.1.3": ByHand(
        _compute_span_f1,
        N_("“Mei Lin” is not “Dr Mei Lin”, so it is one wrong answer and one missed span."),
        mistakes={
            2 / 3: N_("“Mei Lin” lacks the title. A span is right only if both of its ends are."),
            1 / 2: N_("That is the precision. Combine it with the recall."),
            4 / 7: N_(
                "A wrong answer also leaves its tagged span missed. Recall is out of all five."
            ),
            2 / 5: N_("That is the recall. Combine it with the precision."),
            0.45: N_("That is the arithmetic mean. F1 is 2PR / (P + R)."),
        },
        hints=[
            N_("There are 4 answers and 5 tagged spans. How many agree exactly?"),
            N_("P = 2/4."),
        ],
    ),
    "6.1.4": AsPattern(
        r"([01]\d|2[0-3]):[0-5]\d",
        TIME_STRINGS,
        N_("A pattern cannot compare numbers, so “at most 23” becomes two cases."),
        mistakes={
            r"([0,1]\d|2[0-3]):[0-5]\d": N_(
                "In square brackets, a comma is just one more character."
            ),
            r"([0|1]\d|2[0-3]):[0-5]\d": N_("In square brackets, | is just one more character."),
            r"\d\d:\d\d": N_("The shape is right. Now limit the hours and the minutes."),
            r"[0-2]\d:[0-5]\d": N_("After a first digit of 2, the second stops at 3."),
            r"[0-2][0-3]:[0-5]\d": N_("After a first digit of 0 or 1, any digit may follow."),
            r"[01]\d|2[0-3]:[0-5]\d": N_(
                "A `|` splits the whole pattern. Put the hours in brackets."
            ),
            r"[00-23]:[00-59]": N_("Square brackets match one character, not a range of numbers."),
        },
        hints=[
            N_("Do the minutes first: which digits can come first, and which second?"),
            N_("The hours are 00 to 19, or 20 to 23. Write each case, and join them as `(…|…)`."),
        ],
    ),
    "6.1.5": InCode(
        choose_sale_price,
        [
            (["$9"],),
            ([],),
            (["$30", "$5", "$25"],),
            (["$120", "$95"],),
            (["$40", "$20"],),
            (["$15", "$1,299.00", "$1,499.00", "$200.00"],),
        ],
        N_(
            "Shipping and savings are usually under half of the list price, so this rule "
            "skips them."
        ),
        mistakes={
            _build_price_rule(lambda *_: True): N_(
                "First drop the amounts under half of the largest."
            ),
            _build_price_rule(lambda amount, largest: amount > largest / 2): N_(
                "Exactly half is allowed."
            ),
            _build_price_rule(lambda amount, largest: amount >= largest / 2, sort_key=str): N_(
                "As text, “$120” comes before “$95”. Compare the numbers."
            ),
        },
        hints=[
            N_('`float(match[1:].replace(",", ""))` turns a match into a number.'),
            N_("Deal with the empty list first. Then filter, and use `min` with a `key`."),
        ],
    ),
    "6.1.6": Concept(
        "b",
        {
            "a": N_("The strict prefix makes the template answer less often, not less well."),
            "b": N_("A strict template gives no answer on new wording, and that costs recall."),
            "c": N_("Precision counts only the answers given. Does this template give wrong ones?"),
        },
        hints=[N_("What does the template return for an e-mail with no “Speaker: ” in it?")],
    ),
    "6.1.7": ByHand(
        _compute_recall_with_prefix,
        N_("The prefix triples recall: it removes wrong matches that the rule would have chosen."),
        mistakes={
            1 / 5: N_("That is the recall with no prefix. Now keep only the amounts after “now ”."),
            3 / 4: N_("That is the precision. Recall is out of all five prices."),
            4 / 5: N_("Four pages get an answer, but one of those answers is wrong."),
            0: N_(
                "Apply the prefix first. The rule then takes the first of the matches that remain."
            ),
        },
        hints=[
            N_("On each page, find the first amount that has “now ” just before it."),
            N_("One page has no match, and one has a wrong match."),
        ],
        rounding="final",
    ),
}
