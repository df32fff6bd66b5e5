"""Baselines for the explorers, drawn the conventional way: `interact` and inline Matplotlib.

`show_NAME` mirrors `explore.NAME`. It precomputes what that explorer precomputes, so only the
drawing differs. Each baseline has one slider, labelled x.
"""

from benchmarks.with_interact.classifiers import show_bayes, show_language, show_regularisation
from benchmarks.with_interact.extraction import (
    show_automaton,
    show_crf_weights,
    show_extraction_scoreboard,
    show_trellis,
)
from benchmarks.with_interact.figure import show_minimal_figure
from benchmarks.with_interact.language_models import (
    show_add_k,
    show_autocomplete,
    show_corrections,
    show_interpolation,
    show_sampler,
    show_zipf,
)
from benchmarks.with_interact.retrieval import (
    show_bm25,
    show_bm25_tuning,
    show_pagerank,
    show_top_pages,
)
from benchmarks.with_interact.searching import (
    show_cutoff,
    show_link_weight,
    show_merge,
    show_search_engine,
)

__all__ = [
    "show_add_k",
    "show_autocomplete",
    "show_automaton",
    "show_bayes",
    "show_bm25",
    "show_bm25_tuning",
    "show_corrections",
    "show_crf_weights",
    "show_cutoff",
    "show_extraction_scoreboard",
    "show_interpolation",
    "show_language",
    "show_link_weight",
    "show_merge",
    "show_minimal_figure",
    "show_pagerank",
    "show_regularisation",
    "show_sampler",
    "show_search_engine",
    "show_top_pages",
    "show_trellis",
    "show_zipf",
]
