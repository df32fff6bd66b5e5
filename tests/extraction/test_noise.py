import pytest

from nlpcourse import datasets
from nlpcourse.extraction import add_noise, tokenize


@pytest.mark.parametrize("dataset_name", ["announcements", "products"])
def test_noise_has_requested_rate_and_keeps_tags_aligned(dataset_name):
    original = datasets.load(dataset_name)
    assert add_noise(original, 0).equals(original)
    low_noise, high_noise = add_noise(original, 0.2), add_noise(original, 0.5)
    assert high_noise.text.map(tokenize).tolist() == high_noise.words.tolist()
    words, low_noise_words, high_noise_words = (
        table.words.explode().to_numpy() for table in (original, low_noise, high_noise)
    )
    has_typo = low_noise_words != words
    assert has_typo.sum() / (words != "\n").sum() == pytest.approx(0.2, abs=0.03)
    assert (low_noise_words == high_noise_words)[has_typo].all()
