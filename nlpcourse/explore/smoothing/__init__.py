"""The explorers of chapter 3, Smoothing."""
