"""An example `metadata` function for `Features`. Copy it to write your own."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import regex

from nlpcourse.core.i18n import gettext

_NUMBER_PATTERN = regex.compile(r"\d+")
_UPPERCASE_WORD_PATTERN = regex.compile(r"\b\p{Lu}{3,}\b")
_LINK_PATTERN = regex.compile(r"://|www\.|\w\.(com|co|example)\b", regex.IGNORECASE)
_CURRENCY_PATTERN = regex.compile(r"\p{Currency_Symbol}")


def message_metadata(message: Mapping[str, Any]) -> dict[str, float]:
    """Return binary features of the format of `message`, and of its sender and hour if known.

    Args:
        message: A record with a "text", and optionally a "sender" and an "hour" from 0 to 23.
    """
    if isinstance(message, str):
        raise TypeError(
            gettext(
                "message={message!r:.40} is a string, not a record. "
                'Pass a dict, such as {{"text": "Win cash"}}.',
                message=message,
            )
        )
    text = message["text"]
    features: dict[str, float] = {
        "capitals": bool(_UPPERCASE_WORD_PATTERN.search(text)),
        "money sign": bool(_CURRENCY_PATTERN.search(text)),
        "link": bool(_LINK_PATTERN.search(text)),
        "long text": len(text) > 100,
    }
    # The length distinguishes a price, a short code and a phone number.
    for digit_count in map(len, _NUMBER_PATTERN.findall(text)):
        features[f"{digit_count}-digit number" if digit_count < 8 else "long number"] = True
    if pd.notna(sender := message.get("sender")):
        features[f"sender={sender}"] = True
    if pd.notna(message.get("hour")):
        features["night"] = not 6 <= float(message["hour"]) < 22
    return features
