"""Read the text of an explorer's current views."""


def get_visible_text(explorer):
    """Return each view's plain text or alt text, after asserting that drawing succeeded."""
    assert explorer.error is None
    return "\n".join(map(repr, explorer.views))
