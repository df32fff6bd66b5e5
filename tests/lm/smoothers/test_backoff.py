import pytest

from nlpcourse.lm import Katz, NgramModel, StupidBackoff
from tests.support.ngram_corpora import TINY_CORPUS


@pytest.mark.parametrize(
    ("smoothing", "token", "expected"),
    [
        # After a, b and c keep 1/4 each. The other 1/2 goes to a and </s>, 2/6 each as unigrams.
        (Katz(), "b", 1 / 4),
        (Katz(), "a", 0.5 / (4 / 6) * 2 / 6),
        (Katz(threshold=2), "b", 1 / 6),
        (StupidBackoff(), "a", 0.4 * 2 / 6),
    ],
    ids=repr,
)
def test_backoff_matches_a_manual_calculation(smoothing, token, expected):
    model = NgramModel(2).fit(TINY_CORPUS).using(smoothing)
    assert model.prob(token, ["a"]) == pytest.approx(expected)
