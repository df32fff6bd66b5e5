"""The explorer that runs several extractors on one text."""

import pytest

from nlpcourse import explore


@pytest.mark.slow
def test_menu_sets_the_text_and_only_examples_have_gold_spans():
    explorer = explore.extractors()
    menu = explorer.controls["example"]
    menu.value = next(text for _, text in menu.options if text.startswith("Tea is served"))
    *predictions, gold = (view.plain for view in explorer.views)
    assert ["[3 pm]" in prediction for prediction in predictions] == [True, True, False]
    assert "[3:30 pm](stime)" in gold
    assert "[" not in explorer.set(text="Speaker: Dr Mei Lin").views[-1].plain
