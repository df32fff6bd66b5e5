"""`explore.ngram_features`: feature counts, document frequencies and truncation."""

import pytest

from nlpcourse import explore
from tests.support.view_numbers import extract_numbers

TEXTS_BY_LABEL = {"x": ["a b a b", "a b"], "y": ["b c", "c"]}


def test_distinct_features_and_document_frequencies_are_counted():
    bars, _, chips = explore.ngram_features(TEXTS_BY_LABEL, text="a b c a").views
    assert bars.alt.endswith("n = 1 3, n = 2 6")
    assert "33%" in bars.marks  # "b a" and "b c" are each in one text
    assert chips.plain.endswith("a b in 2 texts b c in 1 text c a never seen")


def test_omitted_ngrams_are_reported():
    explorer = explore.ngram_features(TEXTS_BY_LABEL, "win " * 20)
    *_, notice = explorer.views
    assert extract_numbers(notice) == [8, 19]
    assert len(explorer.set(text="win " * 9).views) == 3  # no notice


def test_text_shorter_than_n_is_reported():
    *_, chips = explore.ngram_features(TEXTS_BY_LABEL, "win").views
    assert "too short" in chips.plain


@pytest.mark.parametrize("longest", [1, 7, 2.5])
def test_invalid_longest_is_rejected(longest):
    with pytest.raises(ValueError, match=f"longest .* {longest}"):
        explore.ngram_features(TEXTS_BY_LABEL, longest=longest)
