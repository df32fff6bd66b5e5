"""The type of a dataset for retrieval."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from nlpcourse.core.i18n import ngettext


@dataclass(frozen=True, repr=False)
class Collection:
    """Documents by id, with any queries, relevance judgements and links.

    Args:
        documents: The text of each document, indexed by document id.
        queries: The text of each query, by query id.
        judgements: For each query id, the relevance grades by document id. Higher is better.
        links: (source, target) pairs of document ids.
    """

    documents: pd.Series
    queries: dict[Any, str] = field(default_factory=dict)
    judgements: dict[Any, dict[Any, int]] = field(default_factory=dict)
    links: list[tuple[Any, Any]] = field(default_factory=list)

    @property
    def pages(self) -> list[Any]:
        """The id of every document, including those with no links."""
        return self.documents.index.tolist()

    def __repr__(self) -> str:
        descriptions = [
            ngettext(
                "Collection of {count:,} document",
                "Collection of {count:,} documents",
                len(self.documents),
            )
        ]
        if query_count := len(self.judgements):
            descriptions.append(
                ngettext("{count:,} judged query", "{count:,} judged queries", query_count)
            )
        if self.links:
            descriptions.append(ngettext("{count:,} link", "{count:,} links", len(self.links)))
        return ", ".join(descriptions)
