"""Baselines for the explorers of lessons 5.1, 5.3 and 7.1."""

from typing import Any

import numpy as np

from benchmarks.with_interact.figure import show_figure
from nlpcourse import retrieval
from nlpcourse.datasets import Collection
from nlpcourse.engine import SearchEngine
from nlpcourse.explore.projects.link_weight import WEIGHTS, compute_precisions_by_weight
from nlpcourse.explore.retrieval.postings_merge import trace_merge
from nlpcourse.retrieval.inverted_index import Documents


def show_merge(documents: Documents) -> None:
    """Draw the intersection of two postings lists of `documents`, with a slider for the step."""
    index = retrieval.Index(documents)
    first, second = (index.postings(word)[0].tolist() for word in ("library", "cat"))
    result, states = trace_merge(first, second, "AND")

    def draw(step: int, postings_axes: Any, cost_axes: Any) -> None:
        state = states[step]
        rows = [(result[: state.result_length], -1), (second, state.j), (first, state.i)]
        for row, (postings, cursor) in enumerate(rows):
            for column, document_index in enumerate(postings):
                box_style = {"alpha": 1 if column == cursor else 0.3}
                postings_axes.text(column, row, document_index, bbox=box_style)
        postings_axes.set(xlim=(0, 24), ylim=(0, 3))
        postings_axes.set_axis_off()
        costs = [state.comparison_count, len(first) + len(second), len(first) * len(second)]
        cost_axes.bar_label(cost_axes.barh(["so far", "m + n", "m × n"], costs))

    show_figure(range(len(states)), "a;b", 3, draw)


def show_cutoff(web: Collection) -> None:
    """Draw one judged ranking of the 60-page collection `web`, with a slider for the cut-off."""
    matching_ids = retrieval.Index(web.documents).search(web.queries["q01"], top=None).index
    all_ids = list(dict.fromkeys([*matching_ids, *web.pages]))
    ranking = retrieval.JudgedRanking(all_ids, web.judgements["q01"])
    full_curve = ranking.curve()

    def draw(k: int, ranking_axes: Any, count_axes: Any, curve_axes: Any) -> None:
        colours = np.where(np.arange(60) < k, "lightgreen", "white").reshape(6, 10).T
        ranking_axes.table(np.reshape(ranking.ids, (6, 10)).T, colours, loc="center")
        count_axes.table(ranking.counts(k).table(60), loc="center")
        ranking_axes.set_axis_off()
        count_axes.set_axis_off()
        for curve in (full_curve, full_curve.head(k)):
            curve_axes.plot(curve.recall, curve.precision)

    show_figure(range(61), "aa;bc", 4.5, draw)


def show_search_engine(collection: Collection) -> None:
    """Draw the results of one query on `collection`, with a slider for the weight of links."""
    engine, query = SearchEngine(collection.documents, collection.links), "library cat"

    def draw(weight: float, result_axes: Any, score_axes: Any) -> None:
        results = engine.search(query, weight, 5)
        for row, (page_id, snippet) in enumerate(engine.snippets(query, results.index).items()):
            result_axes.text(0, 0.8 - row / 5, f"{page_id}\n{str(snippet)[:110]}", fontsize=9)
        result_axes.set_axis_off()
        score_axes.bar_label(score_axes.barh(results.columns, results.iloc[0]), fmt="%.2f")

    show_figure(WEIGHTS, "a;a;b", 5, draw)


def show_link_weight(collection: Collection) -> None:
    """Plot the MAP of `collection` and each query's change, with a slider for the link weight."""
    AP = compute_precisions_by_weight(collection)

    def draw(weight: float, map_axes: Any, change_axes: Any) -> None:
        precisions = AP[WEIGHTS.index(weight)]
        map_axes.plot(WEIGHTS, AP.mean(axis=1))
        map_axes.plot(weight, precisions.mean(), "ko")
        change_axes.bar(range(len(precisions)), np.sort(precisions - AP[0])[::-1])

    show_figure(WEIGHTS, "ab", 2.5, draw)
