"""The script and the style sheet of the site's answer boxes and practice widget."""

import json
from pathlib import Path

from nlpcourse.core.i18n import gettext
from nlpcourse.grading.browser_rules import export_rules
from nlpcourse.grading.results import HEADINGS_AND_COLOURS
from nlpcourse.ui.prose import notice
from nlpcourse.ui.style import BAD

_SOURCE_DIRECTORY = Path(__file__).with_name("answers")
# In dependency order. They share one scope, since a page opened from a file cannot load modules.
_SCRIPT_NAMES = ("decimals", "parsing", "grader", "controls", "progress", "practice", "page")


def build_answer_assets() -> dict[str, bytes]:
    """Return answers.js and answers.css by name, in the current language."""
    constants = {"RULES": export_rules(), "LABELS": _build_labels(), "NOTICES": _build_notices()}
    script_parts = [
        '(() => {\n"use strict";',
        *(f"const {name} = {json.dumps(value)};" for name, value in constants.items()),
        *((_SOURCE_DIRECTORY / f"{name}.js").read_text("utf-8") for name in _SCRIPT_NAMES),
        "})();\n",
    ]
    return {
        "answers.js": "\n".join(script_parts).encode(),
        "answers.css": (_SOURCE_DIRECTORY / "answers.css").read_bytes(),
    }


def _build_labels() -> dict[str, str]:
    return {
        "answer": gettext("your answer"),
        "exerciseAnswer": gettext("Your answer to exercise {number}"),
        "check": gettext("Check"),
        "hint": gettext("Hint"),
        "solution": gettext("Show solution"),
        "next": gettext("Next"),
        "scoreHeading": gettext("Right at the first try, weakest lesson first:"),
        "score": gettext("{lesson}: {correct_count} of {attempt_count}"),
        "progressSaved": gettext("Your answers and scores are saved in this browser only."),
        "progressNotSaved": gettext(
            "This browser cannot save your answers and scores, so they last until you leave "
            "the page."
        ),
        "clearProgress": gettext("Clear progress"),
        "confirmClear": gettext("Clear your saved answers and scores, for every lesson?"),
    }


def _build_notices() -> dict[str, str]:
    """Return the markup of each outcome's notice with no message, and of a failure to load."""
    notices = {
        outcome.value: notice(gettext(heading), "", colour).markup
        for outcome, (heading, colour) in HEADINGS_AND_COLOURS.items()
    }
    heading = gettext("The problem did not load.")
    advice = gettext("Check your connection, then press Next.")
    return notices | {"loadError": notice(heading, advice, BAD).markup}
