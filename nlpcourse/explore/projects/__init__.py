"""The explorers of chapter 7."""
