"""Invalid arguments and component outputs raise errors that name the parameter or its value."""

import pytest

from nlpcourse.engine import SearchEngine
from tests.support.numeric_parameters import assert_number_is_validated

ENGINE = SearchEngine(["win cash", "win now", "see you", "see me"], [(0, 1)])


@pytest.mark.parametrize(
    ("name", "call", "valid_value", "invalid_values"),
    [
        ("weight", lambda weight: ENGINE.search("win", weight), 0.5, [2]),
        ("top", lambda top: ENGINE.complete("wi", top), 2, [2.5]),
    ],
)
def test_invalid_number_is_rejected_with_name_and_value(name, call, valid_value, invalid_values):
    assert_number_is_validated(name, call, valid_value, invalid_values)


@pytest.mark.parametrize(
    ("call", "expected_type", "expected_pattern"),
    [
        (lambda: SearchEngine(["", "!"]), ValueError, "^documents "),
        (lambda: ENGINE.search(["win"]), TypeError, "query .* list"),
        (lambda: ENGINE.snippets(None, [0]), TypeError, "query .* NoneType"),
        (lambda: ENGINE.suggest(["wni"]), TypeError, "query .* list"),
        (lambda: ENGINE.using(mixer=max), TypeError, "mixer="),
        (lambda: ENGINE.using(mix=2), TypeError, "mix=2"),
        (lambda: ENGINE.using(importance=lambda ranks: ...), ValueError, "importance .*Ellipsis"),
        (
            lambda: ENGINE.using(extract=str.split).attributes("cash", [0]),
            ValueError,
            r"extract .*\['win', 'cash'\]",
        ),
    ],
)
def test_invalid_argument(call, expected_type, expected_pattern):
    with pytest.raises(expected_type, match=expected_pattern):
        call()
