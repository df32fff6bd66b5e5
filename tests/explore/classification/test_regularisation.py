"""`explore.regularisation`: the penalty sweep, and invalid data."""

import numpy as np
import pytest

from nlpcourse import datasets, explore
from nlpcourse.classify import Features, LogisticRegression, cross_validate, message_metadata
from nlpcourse.explore.classification.regularisation import PENALTIES, sweep_penalties

TABLE = datasets.load("messages")
IS_SPAM = (TABLE.label == "spam").to_numpy(int)


@pytest.fixture(scope="module")
def sweep():
    features = Features(metadata=message_metadata)
    return sweep_penalties(TABLE.to_dict("records"), IS_SPAM, 5, features)


@pytest.mark.parametrize("penalty", [0.01, 1, 100])
@pytest.mark.slow
def test_warm_started_sweep_matches_independent_fit(sweep, penalty):
    penalty_index = PENALTIES.index(penalty)
    model = LogisticRegression(penalty, Features(metadata=message_metadata))
    accuracy = cross_validate(model, TABLE, TABLE.label).accuracy.mean()
    assert sweep.held_out["error"][penalty_index] == pytest.approx(1 - accuracy)

    probabilities = model.fit(TABLE, TABLE.label).predict_proba(TABLE).to_numpy()
    expected_loss = -np.log(probabilities[np.arange(len(TABLE)), IS_SPAM]).mean()
    assert sweep.training["loss"][penalty_index] == pytest.approx(expected_loss, abs=1e-4)
    max_weight = sweep.top_weights[penalty_index].iloc[0]
    assert max_weight == pytest.approx(model.weights.spam.max(), abs=0.01)


@pytest.mark.parametrize(
    ("data", "pattern"),
    [
        ({"x": ["a", "b"], "y": ["c"]}, "data .* one text .* 'y'"),
        ({"x": ["!", "?"], "y": ["!", "."]}, "data .* no words"),
        ({"x": "a\nb", "y": "c\nd", "z": "e\nf"}, "data .* two labels, not 3"),
    ],
)
def test_invalid_data_is_rejected(data, pattern):
    with pytest.raises(ValueError, match=pattern):
        explore.regularisation(data)
