"""The explorers of chapter 1, Language."""
