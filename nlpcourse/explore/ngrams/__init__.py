"""The explorers of chapter 2, N-gram models."""
