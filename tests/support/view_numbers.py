"""Read the numbers out of an explorer's views, so that a test need not depend on their wording."""

import re

NUMBER = re.compile(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?(?!\w)")


def get_view_text(view):
    """Return the alt text of a picture, or the plain text of an HTML view."""
    return getattr(view, "alt", None) or view.plain


def extract_numbers(view):
    """Return the numbers in the text of `view`, except those inside a word such as "BM25"."""
    return [float(match.replace(",", "")) for match in NUMBER.findall(get_view_text(view))]
