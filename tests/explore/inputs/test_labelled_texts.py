"""The validation of the labelled texts that the classification explorers take."""

import pandas as pd
import pytest

from nlpcourse import explore
from nlpcourse.explore.inputs.labelled_texts import to_labelled_table

TEXTS_BY_LABEL = {"spam": ["win cash win", "win now"], "ham": ["see you", "see cash"]}


@pytest.mark.parametrize(
    "build_explorer", [explore.bayes, explore.threshold, explore.regularisation]
)
def test_error_for_a_third_label_lists_counts_and_a_filter(build_explorer):
    with pytest.raises(ValueError, match=r"'spam' \(2\), 'ham' \(2\), 'Spam' \(1\)") as error:
        build_explorer({**TEXTS_BY_LABEL, "Spam": ["free"]})
    assert "isin(['spam', 'ham'])" in str(error.value)


@pytest.mark.parametrize(
    ("data", "error_type", "pattern"),
    [
        (["win now"], TypeError, "^texts .* list"),
        (pd.DataFrame({"body": ["win now"]}), ValueError, r"^texts .* \['body'\]"),
    ],
)
def test_error_names_the_callers_parameter(data, error_type, pattern):
    with pytest.raises(error_type, match=pattern):
        to_labelled_table(data, parameter_name="texts")
