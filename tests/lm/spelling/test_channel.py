import pytest

from nlpcourse.lm import ErrorModel


def test_fit_estimates_edit_probabilities():
    intended = ["really", "finally", "well", "table"]
    errors = ErrorModel().fit(["realy", "finaly", "wel", "tabel"], intended)
    assert errors.commonest(1).iloc[0, :4].tolist() == ["delete", "ll", "l", 3]
    mean_deletion_rate = (3 + 1) / (sum(map(len, intended)) + 2)
    assert errors.prob("bal", "ball") == pytest.approx((3 + 20 * mean_deletion_rate) / (3 + 20))
    assert errors.prob("bal", "ball") > errors.prob("all", "ball") > errors.prob("éé", "ball")


def test_unfitted_model_gives_every_edit_the_same_probability():
    assert ErrorModel(0.01).prob("hte", "they") == pytest.approx(0.01**2)
