"""A complete search engine, which combines retrieval, PageRank and a language model."""

from nlpcourse.engine.facts import FACTS
from nlpcourse.engine.search import SearchEngine

__all__ = ["FACTS", "SearchEngine"]
