"""Validate the three probability tables of an HMM, and align them by state."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from nlpcourse.core.arrays import FloatArray, safe_divide
from nlpcourse.core.i18n import N_, gettext

SUM_TOLERANCE = 1e-6
MAX_ROUNDING_ERROR = 0.015  # a sum this close to 1 suggests decimals such as 0.33
MAX_LISTED_ROW_COUNT = 8  # in an error message

_INVALID_START = N_("start must have one number for each state, not {value!r:.60}.")
_INVALID_TABLE = N_(
    "{name} must be a table of numbers with a row for each state, not {value!r:.60}."
)
_INVALID_COLUMN_COUNT = N_(
    "Each row of transitions must have length {state_count}, one probability for each state, "
    "but transitions={value!r:.60}."
)


class Tables(NamedTuple):
    """The parameters of an HMM, with the states in the same order throughout.

    Args:
        start: P(state) at the first token, with shape (state_count,).
        transitions: P(column | row), with shape (state_count, state_count).
        emissions: P(word | state), with shape (state_count, column_count).
    """

    start: pd.Series
    transitions: pd.DataFrame
    emissions: pd.DataFrame


def parse_tables(start: Any, transitions: Any, emissions: Any) -> Tables:
    """Convert `start`, `transitions` and `emissions` to pandas, and check each distribution.

    A dict may omit entries with probability 0. A plain list follows the order of `start`, or of
    `transitions` if only that names every state.
    """
    start_series = _parse_start(start, transitions)
    states = start_series.index
    transition_table = _parse_transitions(transitions, states)
    emission_table = _parse_table("emissions", emissions, states)
    _check_distribution("start", start_series.to_numpy())
    for name, table in {"transitions": transition_table, "emissions": emission_table}.items():
        for state, row in zip(states.tolist(), table.to_numpy(), strict=True):
            _check_distribution(f"{name}[{state!r}]", row, has_word_columns=name == "emissions")
    return Tables(start_series, transition_table, emission_table)


def normalise_rows(counts: FloatArray, default: FloatArray | float) -> FloatArray:
    """Divide each row of `counts`, with shape (row_count, column_count), by its sum.

    A row of zeros is taken from `default`, which broadcasts to that shape.
    """
    totals = counts.sum(axis=1, keepdims=True)
    return np.where(totals > 0, safe_divide(counts, totals), default)


def _parse_start(start: Any, transitions: Any) -> pd.Series:
    with _replace_error(_INVALID_START, value=start):
        series = pd.Series(start, dtype=float, copy=True)
    if isinstance(transitions, Mapping | pd.DataFrame):
        states = list(transitions.index if isinstance(transitions, pd.DataFrame) else transitions)
        if isinstance(start, Mapping) and set(start) < set(states):
            series = series.reindex(states, fill_value=0)
        elif not isinstance(start, Mapping | pd.Series) and len(series) == len(states):
            series.index = pd.Index(states)
    if series.empty or not series.index.is_unique:
        raise ValueError(gettext(_INVALID_START, value=start))
    return series


def _parse_transitions(transitions: Any, states: pd.Index) -> pd.DataFrame:
    message_values = {"state_count": len(states), "value": transitions}
    if isinstance(transitions, Mapping) and all(
        isinstance(row, list | tuple) for row in transitions.values()
    ):
        with _replace_error(_INVALID_COLUMN_COUNT, **message_values):
            transitions = pd.DataFrame(transitions, states).T
    table = _parse_table("transitions", transitions, states)
    if isinstance(transitions, Mapping | pd.DataFrame):
        if unknown_states := table.columns.difference(states, sort=False).tolist():
            raise ValueError(
                gettext(
                    "transitions has the column {column!r}, which is not one of the states "
                    "{states}. Correct its name, or add that state.",
                    column=unknown_states[0],
                    states=states.tolist(),
                )
            )
        table = table.reindex(columns=states, fill_value=0.0)
    elif table.shape[1] != len(states):
        raise ValueError(gettext(_INVALID_COLUMN_COUNT, **message_values))
    table.columns = states
    return table


def _parse_table(name: str, value: Any, states: pd.Index) -> pd.DataFrame:
    """Return the argument `name` as a table of floats whose rows are `states`, in order."""
    data = _convert_mapping(value) if isinstance(value, Mapping) else value
    with _replace_error(_INVALID_TABLE, name=name, value=value):
        table = pd.DataFrame(data, dtype=float, copy=True)
    if not isinstance(data, pd.DataFrame) and len(table) == len(states):
        table.index = states
    if len(table) != len(states) or set(table.index) != set(states):
        raise ValueError(
            gettext(
                "{name} must have a row for each of the states {states}, but its rows are {rows}.",
                name=name,
                states=states.tolist(),
                rows=table.index[:MAX_LISTED_ROW_COUNT].tolist(),
            )
        )
    if not table.columns.is_unique:
        raise ValueError(
            gettext(
                "{name} has the duplicate column {column!r}. Merge or rename those columns.",
                name=name,
                column=table.columns[table.columns.duplicated()].tolist()[0],
            )
        )
    return table.loc[states]


def _convert_mapping(rows_by_state: Mapping[Any, Any]) -> pd.DataFrame:
    """Return a table with a row for each key, and 0 for each entry that a row omits."""
    rows = [
        row if isinstance(row, Mapping) else dict(pd.Series(row)) for row in rows_by_state.values()
    ]
    columns = list(dict.fromkeys(column for row in rows for column in row))
    values = [[row.get(column, 0) for column in columns] for row in rows]
    return pd.DataFrame(values, list(rows_by_state), columns)


def _check_distribution(
    name: str, probabilities: FloatArray, has_word_columns: bool = False
) -> None:
    if not (is_valid := probabilities >= 0).all():
        raise ValueError(
            gettext(
                "{name} contains {value}. Each probability must be a number from 0 to 1.",
                name=name,
                value=probabilities[is_valid.argmin()],
            )
        )
    total = probabilities.sum()
    if abs(total - 1) <= SUM_TOLERANCE:
        return
    if abs(total - 1) < MAX_ROUNDING_ERROR:
        message = N_("{name} sums to {total:.6g}, not 1. Write a third as 1 / 3, and so on.")
    elif has_word_columns and total < 1:
        message = N_(
            "{name} sums to {total:.6g}, not 1. If the table omits words, assign their "
            "probability to a column named <UNK>."
        )
    else:
        message = N_("{name} sums to {total:.6g}, not 1. Correct its probabilities.")
    raise ValueError(gettext(message, name=name, total=total))


@contextmanager
def _replace_error(message: str, **values: Any) -> Iterator[None]:
    """Replace a conversion error of pandas with a `ValueError` that gives `message`."""
    try:
        yield
    except (TypeError, ValueError):
        raise ValueError(gettext(message, **values)) from None
