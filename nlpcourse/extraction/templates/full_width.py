"""Punctuation that a Chinese input method types in place of a pattern's ASCII syntax."""

import string

from nlpcourse.core.i18n import gettext

FULL_WIDTH_OFFSET = 0xFEE0  # from an ASCII character to its full-width form
ASCII_EQUIVALENTS = {
    **{chr(ord(character) + FULL_WIDTH_OFFSET): character for character in string.punctuation},
    **dict(zip("【】《》。、￥\u3000", "[]<>.\\$ ", strict=True)),
}


def replace_full_width(pattern: str) -> str:
    """Return `pattern` with each full-width punctuation mark replaced by its ASCII equivalent."""
    return pattern.translate(str.maketrans(ASCII_EQUIVALENTS))


def describe_full_width(pattern: str, text: str = "") -> str:
    """Return a hint naming the full-width characters in `pattern` but not in `text`, or ""."""
    instructions = [
        gettext(
            "Replace “{character}” with “{replacement}”.",
            character=character,
            replacement=ASCII_EQUIVALENTS[character],
        )
        for character in dict.fromkeys(pattern)
        if character in ASCII_EQUIVALENTS and character not in text
    ]
    if not instructions:
        return ""
    introduction = gettext(
        "A full-width character matches only itself. Unless you mean that, switch your input "
        "method to English and retype it."
    )
    return " ".join([introduction, *instructions])
