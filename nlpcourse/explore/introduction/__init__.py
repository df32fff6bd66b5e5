"""The explorer of chapter 0, Before you begin."""
