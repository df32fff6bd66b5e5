"""The step-by-step calculation of `CRF.explain`: the probability of one labelling."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from nlpcourse.core.i18n import gettext, ngettext
from nlpcourse.working import Step, Working, from_log, number, term

MAX_DISPLAYED_TERMS = 10
MAX_COUNT_DIGITS = 7  # a larger number of labellings is displayed as a power
MAX_ABSOLUTE_LOG_Z = 12  # beyond this, Z has too many digits to read, so ln Z is displayed


def explain_labelling(
    labelling: Sequence[Any],
    counts: pd.Series,
    contributions: pd.Series,
    log_Z: float,
    label_count: int,
) -> Working:
    """Return the calculation of p(y | x).

    Args:
        labelling: The label of each token, y.
        counts: Σ f over the tokens, indexed by feature and label.
        contributions: Each of `counts` times its weight, with the same index.
        log_Z: ln Z of the sentence.
        label_count: The number of distinct labels.
    """
    is_nonzero = contributions.to_numpy() != 0
    counts, contributions = counts[is_nonzero], contributions[is_nonzero]
    steps = _explain_terms(counts, contributions)
    score, formula = float(contributions.sum()), gettext("the sum of those") if steps else ""
    steps.append(Step(gettext("score"), formula, "", score, key="score"))
    steps += _explain_normalisation(score, log_Z, label_count, len(labelling))
    return Working(gettext("The labelling {labels}", labels=" ".join(map(str, labelling))), steps)


def _explain_terms(counts: pd.Series, contributions: pd.Series) -> list[Step]:
    """Return a step for each of the largest `contributions`, and one for the sum of the others."""
    indices_by_magnitude = np.argsort(-abs(contributions.to_numpy()), kind="stable")
    top_indices, other_indices = np.split(indices_by_magnitude, [MAX_DISPLAYED_TERMS])
    steps = []
    for index in top_indices if len(other_indices) else np.sort(top_indices):
        feature, label = contributions.index[index]
        count, contribution = counts.iloc[index], contributions.iloc[index]
        name = feature if label == "" else f"{feature}, y={label}"
        numbers = f"{term(contribution / count)} × {term(count)}"
        steps.append(Step(name, "λ·Σ f", numbers, contribution, key="feature"))
    if other_count := len(other_indices):
        name = ngettext("{count:,} lighter feature", "{count:,} lighter features", other_count)
        total = contributions.iloc[other_indices].sum()
        steps.append(Step(name, "", "", total, key="other_features"))
    return steps


def _explain_normalisation(
    score: float, log_Z: float, label_count: int, token_count: int
) -> list[Step]:
    """Return the steps for Z, or ln Z, and for p(y | x)."""
    if token_count * np.log10(label_count) < MAX_COUNT_DIGITS:
        Z_formula = ngettext(
            "Σ exp(score) over the {count:,} labelling",
            "Σ exp(score) over all {count:,} labellings",
            label_count**token_count,
        )
    else:
        Z_formula = gettext(
            "Σ exp(score) over all {label_count}^{token_count} labellings",
            label_count=label_count,
            token_count=token_count,
        )
    if abs(log_Z) < MAX_ABSOLUTE_LOG_Z:
        Z_step = Step("Z", Z_formula, "", np.exp(log_Z), key="Z")
        formula = gettext("exp(score) / Z")
        numbers = f"exp({number(score)}) / {number(Z_step.value)}"
    else:
        Z_step = Step("ln Z", f"ln {Z_formula}", "", log_Z, key="log_Z")
        formula = gettext("exp(score − ln Z)")
        numbers = f"exp({number(score - log_Z)})"
    probability = from_log(min(score - log_Z, 0))
    return [Z_step, Step("p(y | x)", formula, numbers, probability, key="probability")]
