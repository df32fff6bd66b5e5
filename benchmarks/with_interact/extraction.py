"""Baselines for the explorers of chapter 6."""

from typing import Any

import numpy as np
from scipy.special import softmax

from benchmarks.with_interact.figure import show_figure
from nlpcourse.explore.extraction.crf_weights import DEFAULT_WEIGHTS
from nlpcourse.explore.extraction.scoreboard import NOISE_PERCENTAGES
from nlpcourse.explore.extraction.viterbi import build_example_hmm
from nlpcourse.explore.inputs.announcements import build_default_extractors, load_announcements
from nlpcourse.extraction import CRF, Automaton, add_noise


def show_automaton() -> None:
    """Draw the price automaton, with a slider for the number of characters read."""
    dfa, text = Automaton(r"\$\d+(\.\d\d)?"), "$24.99"
    path, arrows = dfa.run(text), dfa.arrows.to_numpy().tolist()

    def draw(step: int, diagram_axes: Any, string_axes: Any) -> None:
        for state in dfa.states:
            box_style = {"boxstyle": "circle", "alpha": 1 if state == path[step] else 0.3}
            diagram_axes.text(state, 0.5, state, bbox=box_style)
        for source, label, target in arrows:
            arrow_style = {"arrowstyle": "->"}
            diagram_axes.annotate(label, (target, 0.5), (source + 0.3, 0.7), arrowprops=arrow_style)
        state_row = path[1 : step + 1] + [""] * (len(text) - step)
        string_axes.table([list(text), state_row], loc="center")
        diagram_axes.set(xlim=(-1, len(dfa.states)))
        diagram_axes.set_axis_off()
        string_axes.set_axis_off()

    show_figure(range(len(text) + 1), "a;a;b", 3.5, draw)


def show_trellis() -> None:
    """Draw the Viterbi trellis, with a slider for the number of filled columns."""
    hmm, words = build_example_hmm(), ["talk", "by", "Dr", "Li", "today"]
    v = hmm.viterbi_table(words).to_numpy().T
    back_pointers = (v[:-1, :, None] * hmm.transitions.to_numpy()).argmax(axis=1)

    def draw(filled_count: int, grid_axes: Any, text_axes: Any) -> None:
        for column, state in np.ndindex(filled_count, len(hmm.states)):
            grid_axes.text(column, state, f"{v[column, state]:.3g}", bbox={"alpha": 0.3})
            if column and v[column, state]:
                predecessor = column - 1, back_pointers[column - 1, state]
                grid_axes.annotate("", predecessor, (column, state), arrowprops={})
        grid_axes.set(xticks=range(5), xticklabels=words, yticks=range(4), yticklabels=hmm.states)
        text_axes.text(0, 0, "\n".join(f"v = {value:.3g}" for value in v[filled_count - 1]))
        text_axes.set_axis_off()

    show_figure(range(1, 6), "a;a;b", 3.8, draw)


def show_extraction_scoreboard() -> None:
    """Plot each extractor's F1, with a slider for the noise."""
    extractors, (_, test) = build_default_extractors(), load_announcements()
    noisy_tests = [add_noise(test, percentage / 100) for percentage in NOISE_PERCENTAGES]
    f1_grid = np.array(
        [
            [extractor.score(noisy_test).f1["all"] for extractor in extractors.values()]
            for noisy_test in noisy_tests
        ]
    )

    def draw(percentage: int, bar_axes: Any, curve_axes: Any) -> None:
        f1_scores = f1_grid[NOISE_PERCENTAGES.index(percentage)]
        bar_axes.bar_label(bar_axes.barh(list(extractors), f1_scores), fmt="%.2f")
        curve_axes.plot(NOISE_PERCENTAGES, f1_grid)
        curve_axes.plot([percentage] * len(f1_scores), f1_scores, "ko")

    show_figure(NOISE_PERCENTAGES, "ab", 2.5, draw)


def show_crf_weights() -> None:
    """Plot each labelling's score and probability, with a slider for the first weight."""
    words = ["Mei", "Lin", "said"]
    columns = [
        CRF.from_weights(["S", "O"], {function: 1}).labellings(words).score
        for function in DEFAULT_WEIGHTS
    ]
    feature_counts, labellings = np.column_stack(columns), columns[0].index

    def draw(weight: float, score_axes: Any, probability_axes: Any) -> None:
        scores = feature_counts @ [weight, 2, 1]
        score_axes.bar_label(score_axes.barh(labellings, scores))
        probability_axes.bar_label(probability_axes.barh(labellings, softmax(scores)), fmt="%.3f")

    show_figure(np.arange(-3, 3.25, 0.25).tolist(), "ab", 2.7, draw)
