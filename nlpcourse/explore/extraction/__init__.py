"""The explorers of chapter 6."""
