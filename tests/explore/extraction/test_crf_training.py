"""The explorer of a CRF's feature groups and penalty."""

import pytest

from nlpcourse import explore
from nlpcourse.explore.extraction.crf_training import GROUP_LABELS
from nlpcourse.extraction import GROUPS
from tests.support.decimals import find_decimals


@pytest.mark.slow
def test_penalty_costs_one_feature_group_most_and_a_weak_one_does_not_overfit():
    explorer = explore.crf_features()

    def get_f1_scores(groups, penalty):
        alt_text = explorer.set(groups=groups, penalty=penalty).views[1].alt
        train_f1, held_out_f1 = map(float, find_decimals(alt_text)[-2:])
        return {"train": train_f1, "held_out": held_out_f1}

    settings = [(1, 0.2), (1, 2), (5, 2)]
    assert [get_f1_scores(*setting)["train"] for setting in settings] == [0.84, 0.02, 0.99]
    weak, default, strong = (get_f1_scores(5, penalty)["held_out"] for penalty in (0.02, 0.2, 20))
    assert weak >= default > strong


def test_every_feature_group_has_a_translatable_label():
    assert list(GROUP_LABELS) == list(GROUPS)
