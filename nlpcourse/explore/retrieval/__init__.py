"""The explorers of chapter 5, information retrieval."""
