"""HITS: a good hub links to good authorities, and a good authority is linked from good hubs."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

from nlpcourse.core.arrays import FloatArray
from nlpcourse.core.i18n import gettext
from nlpcourse.retrieval.link_analysis.graph import LinkGraph, Links, to_link_graph
from nlpcourse.retrieval.link_analysis.pagerank import MAX_ITERATIONS, TOLERANCE, NotSettledError


def hits(links: Links | LinkGraph, pages: Iterable[Hashable] | None = None) -> pd.DataFrame:
    """Return each page's `hub` and `authority` score by HITS. Each column sums to 1.

    Args:
        links: `(source, target)` pairs, a dict from each page to its targets, or a `LinkGraph`.
        pages: All the pages, if some have no links.
    """
    graph = to_link_graph(links, pages)
    if not graph.out_links.nnz:
        raise ValueError(gettext("links is empty. HITS needs at least one link."))
    hub: FloatArray = np.ones(graph.N)
    for _ in range(MAX_ITERATIONS):
        previous_hub = hub
        authority = graph.in_links @ hub
        authority /= authority.sum()
        hub = graph.out_links @ authority
        hub /= hub.sum()
        if np.abs(hub - previous_hub).sum() < TOLERANCE:
            return pd.DataFrame({"hub": hub, "authority": authority}, index=graph.pages)
    raise NotSettledError(
        gettext(
            "HITS did not converge on links in {limit:,} iterations. "
            "If the graph has disconnected components, pass one at a time.",
            limit=MAX_ITERATIONS,
        )
    )
