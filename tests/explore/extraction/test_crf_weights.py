"""The explorer that has a slider for each weight of a CRF."""

import pytest

from nlpcourse import explore
from nlpcourse.explore.extraction.crf_weights import DEFAULT_WEIGHTS
from nlpcourse.extraction import CRF
from tests.support.decimals import find_decimals


@pytest.mark.parametrize("text", ["Tom said", "Mei Lin said", "then Anna Lee said so"])
def test_views_agree_with_a_crf_built_from_the_slider_weights(text):
    explorer = explore.crf_weights().set(weight1=3, weight2=-1.5, weight3=0.25, text=text)
    _, probability_chart, marginal_chips = explorer.views
    crf = CRF.from_weights(["S", "O"], dict(zip(DEFAULT_WEIGHTS, [3, -1.5, 0.25], strict=True)))
    table = crf.labellings(text.split())
    assert f"Z = {table['exp(score)'].sum():.4g}" in probability_chart.alt
    assert all(f"{y} {p:.3f}" in probability_chart.alt for y, p in table.p.nlargest(4).items())
    expected_marginals = crf.marginals(text.split()).loc["S"]
    assert find_decimals(marginal_chips.plain) == [f"{p:.2f}" for p in expected_marginals]


def test_labelling_loses_probability_when_other_scores_increase():
    assert "O S O 0.032" in explore.crf_weights().set(weight1=3).views[1].alt
