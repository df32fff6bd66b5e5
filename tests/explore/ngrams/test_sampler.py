"""The explorer that samples text from a character model."""

import pytest

from nlpcourse import explore


def test_reset_restores_the_sampled_text():
    explorer = explore.sampler("the cat sat on the mat\nthe dog ran to a cot", n=2)
    expected = explorer.still()
    resample_button, _ = explorer.buttons.values()
    resample_button.click()
    assert explorer.still() != expected
    explorer.reset()
    assert explorer.still() == expected


@pytest.mark.usefixtures("pseudo_locale")
def test_corpus_is_selected_by_key_in_any_locale():
    explorer = explore.sampler()
    assert not any("一" <= character <= "鿿" for character in explorer.views[0].plain)
    passage = explorer.set(corpus="zh").views[0].plain
    assert any("一" <= character <= "鿿" for character in passage)
