"""Templates for seminar announcements, written for the training part of the course's sample."""

from nlpcourse.extraction.templates.template import Priorities, Template, TemplateExtractor

TITLE = r"(?:Dr|Prof|Mr|Ms)\.? |Professor "
NAME = rf"(?:{TITLE})?(?:[A-Z]\. )*[A-Z][\w-]+(?: (?:van der |van |de )?[A-Z][\w-]+){{0,2}}"
TIME = r"\b(?:\d\d?(?:[:.]\d\d)? ?(?i:[ap]m\b|[ap]\.m\.)|\d\d?[:.]\d\d|noon)"
RANGE_SEPARATOR = r"\s?(?:-|–|to|till|until|and)\s?"
ROOM = r"(?:Room|Rm|Theatre) \w+|Seminar Room \w|Lecture Theatre \d"
BUILDING = r"[A-Z]\w+ (?:Building|Hall|House|Tower|Library|Theatre)"
LOCATION = rf"(?:{ROOM})(?:(?:,| of the) {BUILDING})?|{BUILDING}(?:,? (?:{ROOM}|\d[\w.]*\b))?"


def _build_field_prefix(field_names: str) -> str:
    """Return a pattern for a line's start, such as "Speaker: ". `field_names` is an alternation."""
    return rf"^ *(?i:{field_names}): *"


SEMINAR_TEMPLATES = TemplateExtractor(
    {
        "speaker": Priorities(
            Template(_build_field_prefix("speakers?|who|presenter"), NAME),
            Template(r"(?:talk by|given by|welcome|hear|heard)\s", NAME),
            Template("", NAME, r"\swill (?:speak|talk|present|give|discuss)"),
            Template("", rf"(?={TITLE}){NAME}"),
        ),
        "location": Priorities(
            Template(_build_field_prefix("place|where|venue|location|room"), r".+"),
            Template(r"\bin\s(?:the\s)?", LOCATION),
            Template("", LOCATION),
        ),
        "stime": Priorities(
            Template("", rf"{TIME}|\b\d\d?", rf"{RANGE_SEPARATOR}{TIME}"),
            Template(_build_field_prefix("time|when|start") + ".*?", TIME),
            Template("", TIME),
        ),
        "etime": Priorities(
            Template(rf"(?:{TIME}|\b\d\d?){RANGE_SEPARATOR}", TIME),
            Template(r"(?i:\b(?:ends?|finish|close)(?:\s(?:at|by)|:)\s)", TIME),
        ),
    }
)
