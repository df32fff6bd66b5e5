"""Boolean retrieval: the query language and its evaluation."""
