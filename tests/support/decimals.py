"""Read the numbers out of a view's text, so that a test does not depend on the wording."""

import re


def find_decimals(text):
    """Return each number in `text` that has a decimal point, as it is written."""
    return re.findall(r"\d+\.\d+", text)
