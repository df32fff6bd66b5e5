"""A pseudo-locale, for testing that no behaviour depends on displayed text."""

from gettext import NullTranslations

PREFIX, SUFFIX = "⟦", "⟧"


class PseudoTranslations(NullTranslations):
    """Wraps every message in brackets."""

    def gettext(self, message):
        return f"{PREFIX}{message}{SUFFIX}"

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)
