"""The explorer that flags words by their character perplexity."""

import pandas as pd

from nlpcourse import explore


def test_only_words_above_the_threshold_are_flagged():
    misspellings = pd.DataFrame({"typed": ["xqz", "cat"], "intended": ["cat", "sat"]})
    explorer = explore.odd_words("the cat sat\n" * 3 + "a cot broke", misspellings=misspellings)
    assert "misspellings 50%, right words 0%" in explorer.set(threshold=5).views[1].alt
