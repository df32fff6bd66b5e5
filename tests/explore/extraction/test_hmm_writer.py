"""The explorer that samples text from an HMM."""

from nlpcourse import datasets, explore
from nlpcourse.explore.extraction.hmm_writer import count_word_types, sample_with_target
from nlpcourse.explore.inputs.announcements import train_default_hmms
from nlpcourse.extraction import HMMExtractor


def test_sample_contains_a_target():
    for hmm in train_default_hmms().models.values():
        for seed in range(3):
            _, path = sample_with_target(hmm, seed)
            assert "T" in path


def test_word_types_are_counted_by_state():
    tagged = datasets.tagged(["a b by <who>Li Na</who> now a", "by <who>Li</who> soon"])
    assert count_word_types(HMMExtractor(), tagged, "who") == {"-": 2, "PRE": 1, "T": 2, "POST": 2}


def test_reset_restores_the_first_sample():
    explorer = explore.hmm_writer()
    resample_button, reset_button = explorer.buttons.values()
    first_sample = explorer.views[1].plain
    resample_button.click()
    assert explorer.views[1].plain != first_sample
    reset_button.click()
    assert explorer.views[1].plain == first_sample
