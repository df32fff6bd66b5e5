"""The extraction scoreboard."""

import pytest

from nlpcourse import datasets, explore
from nlpcourse.extraction import SEMINAR_TEMPLATES, add_noise
from tests.support.decimals import find_decimals
from tests.support.pseudo_locale import PREFIX


@pytest.mark.slow
def test_end_time_loses_most_f1_on_the_scoreboard_and_with_other_seeds():
    _, test = datasets.parts(datasets.load("announcements"))
    clean_f1 = SEMINAR_TEMPLATES.score(test).f1
    noisy_f1 = [SEMINAR_TEMPLATES.score(add_noise(test, 0.2, seed)).f1 for seed in range(1, 11)]
    assert (clean_f1 - sum(noisy_f1) / len(noisy_f1)).idxmax() == "etime"

    explorer = explore.extraction_scoreboard({"templates": SEMINAR_TEMPLATES})
    f1_losses = {}
    for attribute in clean_f1.index:
        clean_score, noisy_score = find_decimals(explorer.set(attribute=attribute).views[0].alt)
        f1_losses[attribute] = float(clean_score) - float(noisy_score)
    assert max(f1_losses, key=f1_losses.get) == "etime"


@pytest.mark.slow
def test_option_for_all_attributes_is_translated_and_keeps_its_value(pseudo_locale):
    test = datasets.tagged(["Speaker: <speaker>Mei Lin</speaker>"] * 2)
    explorer = explore.extraction_scoreboard({"templates": SEMINAR_TEMPLATES}, test)
    options = explorer.controls["attribute"].options
    assert [value for label, value in options if label.startswith(PREFIX)] == ["all"]
