"""Answer keys: plain data, from which `grade_answer` or any other program can grade an answer."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.grading.results import Outcome

MAX_DIGIT_COUNT = 5  # a longer decimal is rounded to this many significant digits
LETTER_INSTRUCTIONS = N_("Give one letter.")


@dataclass(frozen=True)
class Range:
    """The numbers from `low` to `high`, inclusive.

    With a `digit_count`, it holds only decimals that are written with that many significant digits.
    With None, it holds any number, including a fraction.
    """

    low: float
    high: float
    digit_count: int | None = None


@dataclass(frozen=True)
class Response:
    """The `outcome` and `message` for a number in `ranges`, or another answer equal to `text`."""

    outcome: Outcome
    message: str
    ranges: list[Range] = field(default_factory=list)
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class AnswerKey:
    """Everything that is needed to grade one question.

    The four lists of responses are searched in the order given here.

    Args:
        answer_type: Selects the parser.
        instructions: How to write an answer. Shown for one that is blank or unparsable.
        accepted: The correct answers.
        imprecise: The answers that need more digits.
        mistakes: The known mistakes. The message of every one that matches is shown.
        fallbacks: Generic advice, such as to check the sign.
        names: The items that a set or sequence can hold, or the candidates for `winner`.
        winner: The name that belongs with the number, if the question asks for a best score.
        fraction_message: The diagnosis of a sequence that has fractions in place of counts.
    """

    answer_type: Literal["number", "set", "sequence", "letter"]
    instructions: str
    accepted: list[Response]
    imprecise: list[Response] = field(default_factory=list)
    mistakes: list[Response] = field(default_factory=list)
    fallbacks: list[Response] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    winner: str = ""
    fraction_message: str = ""

    def to_dict(self) -> dict[str, Any]:
        """Return the key as dicts, lists, strings and numbers, ready for `json.dumps`."""
        return asdict(self)

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> "AnswerKey":
        """Return the key whose `to_dict` gave `fields`."""
        responses: dict[str, Any] = {
            name: list(map(_parse_response, fields[name]))
            for name in ("accepted", "imprecise", "mistakes", "fallbacks")
        }
        return cls(**{**fields, **responses})


def _parse_response(fields: Mapping[str, Any]) -> Response:
    ranges = [Range(**range_fields) for range_fields in fields["ranges"]]
    return Response(Outcome(fields["outcome"]), fields["message"], ranges, fields["text"])


def build_letter_key(answer: str, messages: Mapping[str, str]) -> AnswerKey:
    """Return the key whose correct letter is `answer`. `messages` maps each letter to feedback."""
    return AnswerKey(
        answer_type="letter",
        instructions=gettext(LETTER_INSTRUCTIONS),
        accepted=[Response(Outcome.CORRECT, messages[answer], text=answer)],
        mistakes=[
            Response(Outcome.INCORRECT, message, text=letter)
            for letter, message in messages.items()
            if letter != answer
        ],
        names=sorted(messages),
    )


def build_items_key(
    answer: Sequence[Any],
    mistakes: Mapping[str, Sequence[Any]],
    names: Iterable[Any],
    *,
    instructions: str,
    is_ordered: bool,
) -> AnswerKey:
    """Return the key of a question whose answer is a set or a sequence.

    Args:
        answer: The correct items.
        mistakes: Each diagnosis, and the items that its mistake gives.
        names: Every item that an answer can hold.
        instructions: How to write an answer.
        is_ordered: Whether the answer is a sequence.
    """
    text = format_items(answer, is_ordered)
    message = gettext("The answer is `{answer}`.", answer=text)
    return AnswerKey(
        answer_type="sequence" if is_ordered else "set",
        instructions=instructions,
        accepted=[Response(Outcome.CORRECT, message, text=text)],
        mistakes=[
            Response(Outcome.INCORRECT, diagnosis, text=format_items(items, is_ordered))
            for diagnosis, items in mistakes.items()
        ],
        names=list(map(str, names)),
    )


def format_items(items: Iterable[Any], is_ordered: bool) -> str:
    """Return the canonical text of `items`: a sequence if `is_ordered`, else a set.

    >>> format_items([3, 1], is_ordered=True), format_items([3, 1], is_ordered=False)
    ('3 1', '1, 3')
    """
    texts = list(map(str, items))
    return " ".join(texts) if is_ordered else ", ".join(sorted(set(texts))) or "none"
