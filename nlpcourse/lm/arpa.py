"""The ARPA format, in which KenLM and other toolkits exchange backoff models.

Each line has log₁₀ of an n-gram's probability, the n-gram, and log₁₀ of its backoff weight, which
multiplies the lower-order probability of any token that is not listed after it.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from nlpcourse.core.arrays import FloatArray, IntArray, safe_divide
from nlpcourse.core.i18n import gettext
from nlpcourse.lm.counts import NgramCounts
from nlpcourse.lm.encoding import START_ID, UNKNOWN_ID, visible
from nlpcourse.lm.ngram_tables import MISSING, count_leading_starts, decode_ngram_ids
from nlpcourse.lm.smoothers.backoff import MIN_PROBABILITY_MASS
from nlpcourse.lm.smoothers.base import Smoother

LOG_OF_ZERO = -99  # the format's convention


def iter_arpa_lines(counts: NgramCounts, smoothing: Smoother, order: int) -> Iterator[str]:
    """Yield the lines of an ARPA file for the model of this `order`, `smoothing` and `counts`."""
    tables, token_names = counts.tables, _format_tokens(counts)
    ngrams = _list_ngrams(counts, order)
    histories = {n: _find_history_rows(counts, ngrams[n], order) for n in ngrams}

    def compute_probabilities(n: int, max_order: int) -> FloatArray:
        token_ids = ngrams[n][:, -1]
        orders = np.full(len(token_ids), max_order)
        evidence = counts.look_up_tokens(token_ids, histories[n], orders)
        return np.where(token_ids == START_ID, 0, smoothing.probabilities(evidence))

    def compute_unlisted_mass(n: int, max_order: int) -> FloatArray:
        """Return, for each history, the probability of the tokens with no listed n-gram."""
        probabilities = compute_probabilities(n, max_order)
        history_count = len(tables[n - 1].total)
        return (1 - np.bincount(histories[n][n - 1], probabilities, history_count)).astype(float)

    def compute_backoff_weights(n: int) -> FloatArray:
        """Return the weights that make the distribution after each n-gram sum to 1."""
        mass = compute_unlisted_mass(n + 1, max_order=n + 1)
        lower_mass = compute_unlisted_mass(n + 1, max_order=n)
        weights = np.where(lower_mass > MIN_PROBABILITY_MASS, safe_divide(mass, lower_mass), 1)
        rows = tables[n - 1].find_rows(histories[n][n - 1], ngrams[n][:, -1])
        return np.where(rows == MISSING, 1, weights[rows])

    yield "\\data\\\n"
    yield from (f"ngram {n}={len(ngrams[n])}\n" for n in ngrams)
    for n in ngrams:
        yield f"\n\\{n}-grams:\n"
        ngram_names = list(map(" ".join, token_names[ngrams[n]].tolist()))
        columns = [_format_log10(compute_probabilities(n, max_order=n)), ngram_names]
        if n < order:
            columns.append(_format_log10(compute_backoff_weights(n)))
        yield from ("\t".join(fields) + "\n" for fields in zip(*columns, strict=True))
    yield "\n\\end\\\n"


def _list_ngrams(counts: NgramCounts, order: int) -> dict[int, IntArray]:
    """Return, for each n, the token ids of the n-grams to write, shape `(ngram_count, n)`."""
    tables = counts.tables[:order]
    ngrams = {1: np.arange(len(counts.vocabulary))[:, None]}
    for n, start_counts in enumerate(count_leading_starts(tables)[1:], start=2):
        # ARPA puts one <s> before a sentence, so an n-gram with more is omitted.
        is_listed = (tables[n - 1].count > 0) & (start_counts <= 1)
        ngrams[n] = decode_ngram_ids(tables[:n], np.flatnonzero(is_listed))
    return ngrams


def _find_history_rows(counts: NgramCounts, ngrams: IntArray, order: int) -> IntArray:
    """Return the histories of `ngrams`, shape `(order, ngram_count)`; `MISSING` above their n."""
    ngram_count, n = ngrams.shape
    history_rows = np.full((order, ngram_count), MISSING)
    history_rows[:n] = counts.find_histories(ngrams.ravel(), n)[:, n - 1 :: n]
    return history_rows


def _format_tokens(counts: NgramCounts) -> NDArray[np.object_]:
    names = [visible(token) for token in counts.vocabulary]
    names[UNKNOWN_ID] = "<unk>"
    used_names = set()
    for name in names:
        if name.split() != [name] or name in used_names:
            raise ValueError(
                gettext(
                    "Cannot write token={token!r} to an ARPA file: it is empty, contains "
                    "whitespace, or collides with another token. Replace it, and fit again.",
                    token=name,
                )
            )
        used_names.add(name)
    return np.array(names, dtype=object)


def _format_log10(values: FloatArray) -> list[str]:
    logs = np.log10(np.maximum(values, 10.0**LOG_OF_ZERO))
    return [f"{log:.7g}" for log in logs.tolist()]
