"""The step-by-step calculations of `HMM.explain` and `HMM.explain_viterbi`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nlpcourse.core.arrays import FloatArray
from nlpcourse.core.i18n import gettext
from nlpcourse.extraction.sequence.shapes import format_token
from nlpcourse.working import Step, Working, from_log, number

MAX_STEP_COUNT = 400


def explain_path(
    words: Sequence[Any],
    path: Sequence[Any],
    log_transitions: FloatArray,
    log_emissions: FloatArray,
) -> Working:
    """Return the calculation of P(path, words).

    Args:
        words: The tokens.
        path: The state of each token.
        log_transitions: ln P(state | previous state) along `path`, with shape (token_count,).
        log_emissions: ln P(word | state) along `path`, with shape (token_count,).
    """
    _check_step_count(len(words))
    steps, log_factors = [], log_transitions + log_emissions
    for i, (word, state) in enumerate(zip(map(format_token, words), path, strict=True)):
        transition = (
            f"P({state} | {path[i - 1]})" if i else gettext("P(start in {state})", state=state)
        )
        name = gettext("word {position}", position=i + 1)
        formula = f"{transition}·P({word} | {state})"
        numbers = _format_product(log_transitions[i], log_emissions[i])
        steps.append(Step(name, formula, numbers, from_log(log_factors[i]), key="factor"))
    numbers, probability = _format_product(*log_factors), from_log(log_factors.sum())
    steps.append(Step(gettext("P(path, words)"), "", numbers, probability, key="probability"))
    return Working(gettext("The path [{states}]", states=_format_path(path)), steps)


def explain_viterbi_table(
    words: Sequence[Any],
    states: Sequence[Any],
    log_start: FloatArray,
    log_transitions: FloatArray,
    log_emissions: FloatArray,
    log_v: FloatArray,
    best_path: Sequence[Any],
) -> Working:
    """Return the calculation of each reachable cell of the Viterbi table.

    Args:
        words: The tokens.
        states: The names of the states.
        log_start: ln P(s), with shape (state_count,).
        log_transitions: ln P(s | r) at `[r, s]`, with shape (state_count, state_count).
        log_emissions: ln P(e_i | s) at `[i, s]`, with shape (token_count, state_count).
        log_v: ln v_i(s) at `[i, s]`, with shape (token_count, state_count).
        best_path: The state of each token on the best path.
    """
    reachable_cells = np.argwhere(log_v > -np.inf).tolist()
    _check_step_count(len(reachable_cells))
    steps = []
    for i, s in reachable_cells:
        numbers, reason = (
            _explain_maximum(states, log_v[i - 1], log_transitions[:, s])
            if i
            else (_format_product(log_start[s]), "")
        )
        numbers += f" × {_format_product(log_emissions[i, s])}"
        name, key = f"v({format_token(words[i])}, {states[s]})", f"v[{i}, {states[s]}]"
        steps.append(Step(name, "", numbers, from_log(log_v[i, s]), reason, key=key))
    name, formula = gettext("P(best path, words)"), gettext("the largest v of the last word")
    steps.append(Step(name, formula, "", from_log(log_v[-1].max()), key="probability"))
    title = gettext(
        "Viterbi: v = max(v before × transition) × emission. Cells with v = 0 are left out."
    )
    remark = gettext(
        "Following the best ways back gives [{states}].", states=_format_path(best_path)
    )
    return Working(title, steps, remark)


def _explain_maximum(
    states: Sequence[Any], previous_log_v: FloatArray, log_incoming: FloatArray
) -> tuple[str, str]:
    """Return the numbers of max_r v(r)·P(s | r), and a reason if several r are possible."""
    candidate_scores = previous_log_v + log_incoming
    predecessors = np.flatnonzero(candidate_scores > -np.inf)
    products = ", ".join(_format_product(previous_log_v[r], log_incoming[r]) for r in predecessors)
    if len(predecessors) <= 1:
        return products, ""
    best_predecessor = states[int(candidate_scores.argmax())]
    reason = gettext("the best way in is from {state}", state=best_predecessor)
    return f"max({products})", reason


def _format_product(*log_factors: float) -> str:
    return " × ".join(number(from_log(log_factor)) for log_factor in log_factors)


def _format_path(path: Sequence[Any]) -> str:
    return " ".join(map(str, path))


def _check_step_count(step_count: int) -> None:
    if not 0 < step_count <= MAX_STEP_COUNT:
        raise ValueError(
            gettext(
                "The number of steps needed to explain words is {step_count:,}, but must be from "
                "1 to {limit}. Pass a short, non-empty sentence.",
                step_count=step_count,
                limit=MAX_STEP_COUNT,
            )
        )
