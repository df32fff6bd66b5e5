"""Translation of messages, and substitution of their values."""

from nlpcourse.core.i18n import gettext, ngettext
from nlpcourse.retrieval import ResultCounts


def test_values_are_substituted_after_translation(pseudo_locale):
    assert gettext("Cannot find {word}.", word="{x}") == "⟦Cannot find {x}.⟧"
    assert ngettext("{count} page", "{count} pages", 2) == "⟦2 pages⟧"


def test_message_without_values_keeps_its_braces():
    assert gettext("Return {token: count}.") == "Return {token: count}."


def test_steps_are_selected_by_key_in_any_language(pseudo_locale):
    assert ResultCounts(3, 1, 2).explain().select("recall").result == 3 / 5
