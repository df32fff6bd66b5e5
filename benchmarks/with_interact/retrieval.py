"""Baselines for the BM25 and PageRank explorers."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from benchmarks.with_interact.figure import show_figure
from nlpcourse import retrieval
from nlpcourse.datasets import Collection
from nlpcourse.explore.inputs.link_syntax import parse_links
from nlpcourse.explore.retrieval.pagerank import DAMPING_FACTORS, EXAMPLE_LINKS
from nlpcourse.retrieval.inverted_index import Documents
from nlpcourse.retrieval.ranking.bm25 import Bm25Parameters
from nlpcourse.ui.controls import steps


def show_bm25(documents: Documents, query: str) -> None:
    """Plot the ranking of `documents` for `query` and two BM25 curves, with a slider for k."""
    index = retrieval.Index(documents)
    term_frequencies, relative_lengths = np.linspace(0.01, 12, 30), np.linspace(0.2, 4, 30)

    def draw(k: float, ranking_axes: Any, frequency_axes: Any, length_axes: Any) -> None:
        matches = index.matches(query, Bm25Parameters(k))
        top_indices, scores = index.rank(matches, "any", 8)
        labels = list(map(str, index.ids[top_indices]))
        ranking_axes.bar_label(ranking_axes.barh(labels, scores), fmt="%.2f")
        first_term_scores = pd.Series(matches[0].scores, matches[0].document_indices)
        ranking_axes.barh(labels, first_term_scores.reindex(top_indices, fill_value=0))
        for curve_k in (2, k):
            frequency_axes.plot(term_frequencies, retrieval.saturation(term_frequencies, curve_k))
            length_factors = retrieval.length_factor(relative_lengths, 1, 0.75)
            length_axes.plot(relative_lengths, retrieval.saturation(1, curve_k, length_factors))

    show_figure(steps(0, 10, 0.2), "aa;bc", 4.5, draw)


def show_bm25_tuning(collection: Collection) -> None:
    """Plot the MAP of `collection` over a grid of k and b, with a slider for k."""
    k_values, b_values = steps(0, 8, 0.5), steps(0, 1, 0.125)
    index = retrieval.Index(collection.documents)
    AP = retrieval.sweep(index, collection.queries, collection.judgements, k_values, b_values)
    MAP = AP.to_numpy().mean(axis=1).reshape(len(k_values), len(b_values))

    def draw(k: float, surface_axes: Any, bar_axes: Any) -> None:
        plt.colorbar(surface_axes.contourf(k_values, b_values, MAP.T, levels=7), ax=surface_axes)
        surface_axes.plot(k, 0.25, "wo")
        scores = [MAP[k_values.index(k), 2], MAP[4, 6], MAP.max(), MAP.mean()]
        bar_axes.bar_label(bar_axes.barh(["yours", "default", "best", "mean"], scores), fmt="%.4f")

    show_figure(k_values, "ab", 2.7, draw)


def show_pagerank() -> None:
    """Draw a small graph and its last PageRank iterations, with a slider for d."""
    graph = parse_links(EXAMPLE_LINKS)
    angles = np.linspace(0, 2 * np.pi, graph.N, endpoint=False)
    positions = np.column_stack([np.sin(angles), np.cos(angles)])

    def draw(d: float, graph_axes: Any, table_axes: Any) -> None:
        ranks = retrieval.pagerank_iterations(graph, d, iterations=60, start=1).tail(4).T
        graph_axes.scatter(*positions.T, s=3000 * ranks.iloc[:, -1])
        for source, target in zip(*graph.out_links.nonzero(), strict=True):
            arrow_style = {"arrowstyle": "->"}
            graph_axes.annotate("", positions[target], positions[source], arrowprops=arrow_style)
        table_axes.table(ranks.round(3).to_numpy(), rowLabels=ranks.index, loc="center")
        graph_axes.set_axis_off()
        table_axes.set_axis_off()

    show_figure(steps(0, 1, 0.05), "ab", 3, draw)


def show_top_pages(collection: Collection) -> None:
    """Plot the top pages of `collection` and the iterations to converge, with a slider for d."""
    graph = retrieval.LinkGraph(collection.links, collection.pages)
    top_ranks, iteration_counts = {}, {}
    for d in DAMPING_FACTORS:
        ranks, iteration_counts[d] = retrieval.PageRank(graph, d).settle(1e-8)
        top_ranks[d] = ranks.nlargest(10)

    def draw(d: float, rank_axes: Any, iteration_axes: Any) -> None:
        rank_axes.bar_label(rank_axes.barh(top_ranks[d].index, top_ranks[d]), fmt="%.4f")
        iteration_axes.plot(DAMPING_FACTORS, list(iteration_counts.values()))
        iteration_axes.plot(d, iteration_counts[d], "ko")

    show_figure(DAMPING_FACTORS, "ab", 2.9, draw)
