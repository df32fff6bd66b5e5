"""Notices that list the parts of the user's input that a model cannot represent."""

from collections.abc import Container, Iterable

from nlpcourse.core.i18n import gettext
from nlpcourse.text import characters
from nlpcourse.ui import prose, svg
from nlpcourse.ui.style import HALF
from nlpcourse.ui.views import Html

MAX_LIST_WIDTH_PIXELS = 400


def report_unknown_tokens(
    tokens: Iterable[str], vocabulary: Container[str], consequence: str
) -> list[Html]:
    """Return a notice that lists the unknown tokens, or no view if there are none.

    Args:
        tokens: The tokens of the user's input.
        vocabulary: The tokens of the training text.
        consequence: A translated sentence that says how the model treats an unknown token.
    """
    unknown_tokens = [token for token in dict.fromkeys(tokens) if token not in vocabulary]
    if not unknown_tokens:
        return []
    listing = svg.shorten(", ".join(unknown_tokens), MAX_LIST_WIDTH_PIXELS)
    heading = gettext("Not in the training text:")
    return [prose.notice(heading, f"{listing}. {consequence}", verbatim=True)]


def report_ignored_characters(text: str, tokens: Iterable[str]) -> list[Html]:
    """Return a notice of the characters of `text`, such as digits, that are not in its `tokens`."""
    used_characters = {" ", "␣", *"".join(tokens)}
    ignored_characters = [
        character
        for character in dict.fromkeys(characters(text))
        if character not in used_characters
    ]
    if not ignored_characters:
        return []
    listing = svg.shorten(" ".join(ignored_characters), HALF)
    return [prose.notice(gettext("Read as a space:"), listing, verbatim=True)]
