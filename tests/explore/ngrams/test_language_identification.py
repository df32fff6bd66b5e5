"""The language-identification explorer."""

from nlpcourse import explore


def test_reset_restores_the_colours_of_the_languages():
    explorer = explore.language()
    expected = explorer.still()
    for text in ["我们", "the house", "een huis en la casa"]:
        explorer.set(text=text)
    explorer.reset()
    assert explorer.still() == expected
