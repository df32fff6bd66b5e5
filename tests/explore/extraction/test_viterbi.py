"""The Viterbi trellis explorer."""

import pytest

from nlpcourse import explore
from nlpcourse.exercises.lessons.hidden_markov_models import trace_back
from nlpcourse.explore.extraction.viterbi import ObservationParser, build_example_hmm
from nlpcourse.explore.extraction.viterbi_trace import ViterbiTrace
from nlpcourse.explore.inputs.announcements import train_default_hmms
from nlpcourse.extraction import HMM
from tests.support.decimals import find_decimals
from tests.support.lesson_namespace import execute_lesson


def get_displayed_path(explorer):
    return explorer.views[1].plain.rpartition(": ")[2]


def test_example_hmm_equals_the_model_in_the_lesson():
    expected_hmm, actual_hmm = execute_lesson("6.2", "hmm")["hmm"], build_example_hmm()
    for table in ("start", "transitions", "emissions"):
        assert getattr(actual_hmm, table).to_dict() == getattr(expected_hmm, table).to_dict()


@pytest.mark.parametrize("seed", range(10))
def test_back_pointers_follow_the_best_path_and_steps_match_their_cells(seed):
    hmm = train_default_hmms().models["speaker"]
    trace = ViterbiTrace(hmm, hmm.sample(8, seed)[0])
    back_pointers = [dict(enumerate(column)) for column in trace.back_pointers.tolist()]
    assert trace_back(back_pointers, trace.v[-1].argmax()) == trace.path
    for cell, step in trace.steps_by_cell.items():
        assert step.value == pytest.approx(trace.v[cell])


def test_new_sentence_moves_the_slider_to_the_last_step():
    explorer = explore.trellis().set(text="talk bu Dr Li today")
    assert get_displayed_path(explorer) == "- PRE T T POST"
    assert "0.0504" in find_decimals(explorer.set(step=2).views[1].plain)
    assert get_displayed_path(explorer.set(text="reply by today")) == "- - -"


def test_best_state_of_the_learned_model_changes_at_the_surname():
    hmm = train_default_hmms().models["speaker"]
    words = ObservationParser(hmm, padding=["\n"]).parse("a talk by Mina Okoro on coral")
    best_states = hmm.viterbi_table(words).idxmax()
    assert (best_states["Mina"], best_states["Okoro"]) == ("-", "T")


def test_digits_are_parsed_as_integer_observations():
    hmm = HMM([0.6, 0.4], [[0.9, 0.1], [0.1, 0.9]], [[0.5, 0.4, 0.1], [0.5, 0, 0.5]])
    assert get_displayed_path(explore.trellis(hmm, "0 2").set(step=4)) == "1 1"


def test_parser_keeps_vocabulary_words_whole():
    hmm = HMM.from_labelled([["我们", "ice cream", "\n"]], [["a", "b", "a"]])
    words = ObservationParser(hmm).parse("我们 ice_cream ↵ 猫爱")
    assert words == ["我们", "ice cream", "\n", "猫", "爱"]


def test_model_menu_selects_by_key_in_any_language(pseudo_locale):
    explorer = explore.trellis().set(model="learned")
    assert explorer.error is None
    assert explorer.values["step"] == 2 * 7  # five words, and a line break at each end
