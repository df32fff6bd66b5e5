import numpy as np

from nlpcourse.lm import Interpolation, NgramModel, em


def test_em_never_increases_perplexity_and_matches_a_grid_search():
    model, held_out = NgramModel(3).fit([list("abcabd" * 3), list("bad")]), [list("abcabcadbbz")]

    def compute_perplexity(lambdas):
        return model.using(Interpolation(lambdas)).perplexity(held_out, skip_unknown=True)

    perplexities = [compute_perplexity(lambdas) for lambdas in em(model.evidence(held_out))]
    grid = [np.array([i, j, 20 - i - j]) / 20 for i in range(21) for j in range(21 - i)]
    assert (np.diff(perplexities) <= 1e-12).all()
    assert perplexities[-1] <= min(map(compute_perplexity, grid)) + 1e-4
