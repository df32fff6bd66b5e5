"""The encoded corpus, and the explorer of Zipf's and Heaps' laws."""

from nlpcourse import datasets, explore
from nlpcourse.explore.language_models.word_counts import EncodedText
from nlpcourse.text import words


def test_phrase_matches_do_not_span_texts():
    text = EncodedText(["a b a", "", "b a b", "a"])
    assert text.find_phrase(["a"]).tolist() == [0, 0, 2, 3]
    assert text.find_phrase(["a", "b"]).tolist() == [0, 2]
    assert text.find_phrase(["a", "z"]).tolist() == text.find_phrase(["z"]).tolist() == []


def test_zipf_counts_only_the_selected_prefix():
    speech = datasets.speech("1790-Washington-1")
    prefix = words(" ".join(speech))[:500]
    zipf_plot, heaps_plot, _ = explore.zipf(speech).set(n=500).views
    assert f"rank 1 is the, count {prefix.count('the')};" in zipf_plot.alt
    assert f"{len(set(prefix))} types in 500 tokens" in heaps_plot.alt
