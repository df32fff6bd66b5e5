"""Template extraction with regular expressions, and their automata."""
