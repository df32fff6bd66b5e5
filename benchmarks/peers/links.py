"""PageRank, against igraph's PRPACK solver. Building the graph is not timed."""

from collections.abc import Iterator
from functools import partial

import igraph
import numpy as np
import pandas as pd

from benchmarks.peers.comparison import SpeedComparison
from nlpcourse import datasets
from nlpcourse.retrieval import LinkGraph, pagerank

LINKS_PER_PAGE = 10


def generate_random_links(page_count: int) -> pd.DataFrame:
    """Return a table of links among `page_count` pages, skewed towards a few popular targets."""
    rng = np.random.default_rng(0)
    pages_by_popularity = rng.permutation(page_count)
    popularity_ranks = (page_count * rng.random(LINKS_PER_PAGE * page_count) ** 3).astype(int)
    targets = pages_by_popularity[popularity_ranks]
    return pd.DataFrame({"source": rng.integers(page_count, size=len(targets)), "target": targets})


def iter_pagerank_comparisons() -> Iterator[SpeedComparison]:
    """Yield PageRank on two large graphs and two small ones."""
    wikispeedia, cacm, web = map(datasets.load, ("wikispeedia", "cacm", "web"))
    for name, graph, target_speedup in (
        ("wikispeedia", LinkGraph(wikispeedia.links, wikispeedia.pages), 3),
        ("2 million random links", LinkGraph(generate_random_links(200_000)), 3),
        ("cacm's 2,720 citations", LinkGraph(cacm.links, cacm.pages), None),
        ("60 pages", LinkGraph(web.links, web.pages), None),
    ):
        peer_graph = igraph.Graph(graph.N, np.transpose(graph.out_links.nonzero()), directed=True)
        yield SpeedComparison(
            f"PageRank, {name}",
            partial(pagerank, graph),
            "igraph",
            peer_graph.pagerank,
            target_speedup=target_speedup,
        )
