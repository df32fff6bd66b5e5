"""Ranked retrieval: BM25 and TF-IDF."""
