"""The explorers of chapter 4, text classification."""
