from gettext import NullTranslations

import pytest

from nlpcourse.core.i18n import install_translations
from tests.support.pseudo_locale import PseudoTranslations


@pytest.fixture
def pseudo_locale():
    """Translate every message into the pseudo-locale for one test."""
    install_translations(PseudoTranslations())
    yield
    install_translations(NullTranslations())
