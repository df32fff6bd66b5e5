"""Evaluate a student's feature function f(y_prev, y, x, i), and explain its failures."""

import re
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

import numpy as np
import regex

from nlpcourse.core.arrays import FloatArray
from nlpcourse.core.i18n import N_, gettext
from nlpcourse.extraction.sequence.batch import Batch

START = "<s>"  # the label and the token before a sentence
GUARDED_TOKEN_COUNT = 5  # later tokens get a plain list and int, which are faster
_DEFAULT_ADVICE = N_("Correct the function for that token.")
_SIGNATURE_ADVICE = N_("It must take those four arguments, and return a number, True or False.")
_ADVICE_BY_ERROR_TYPE: dict[type[Exception], str] = {
    IndexError: N_(
        "The last token has no x[i + 1], and y is one label. "
        "Test i + 1 < len(x) first, or use the slice x[i + 1 : i + 2]."
    ),
    KeyError: N_('Use .get(key) for a key that may be missing. At i = 0, y_prev is "<s>".'),
    NameError: N_("Check the spelling of that name, and run the cell that defines or imports it."),
    AttributeError: N_("x is a list of tokens: for the current token, write x[i]."),
    TypeError: _SIGNATURE_ADVICE,
    ValueError: _SIGNATURE_ADVICE,
}


class _RelativeIndex(int):
    """The argument i, or i plus an offset. Its type distinguishes x[i - 1] from x[-1]."""

    def __add__(self, offset: Any) -> Any:
        return _RelativeIndex(int(self) + offset) if isinstance(offset, int) else int(self) + offset

    def __sub__(self, offset: Any) -> Any:
        return self + -offset


class _GuardedTokens(list[Any]):
    """Tokens in which a negative `_RelativeIndex` does not wrap around to the end."""

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice) and index.step is None:
            bounds = index.start, index.stop
            index = slice(*(0 if _is_before_start(bound) else bound for bound in bounds))
        return START if _is_before_start(index) else super().__getitem__(index)


def _is_before_start(index: object) -> bool:
    return isinstance(index, _RelativeIndex) and index < 0


def tabulate_function(
    function: Callable[..., Any], batch: Batch, labels: Sequence[Any]
) -> FloatArray:
    """Evaluate `function` at each token of `batch`, for each pair of `labels`.

    Returns:
        The values at `[i, y_prev, y]`, with shape (token_count, label_count, label_count).
    """
    later_pairs = list(product(labels, labels))
    first_pairs = [(START, y) for y in labels] * len(labels)
    signature = f"{getattr(function, '__name__', 'f')}(y_prev, y, x, i)"
    values = np.empty((len(batch), len(later_pairs)))
    rows = iter(values)
    for sentence in batch.sentences:
        tokens, guarded_tokens = sentence.copy(), _GuardedTokens(sentence)  # f may modify its x
        for index in range(len(sentence)):
            is_guarded = index < GUARDED_TOKEN_COUNT
            x, i = (guarded_tokens, _RelativeIndex(index)) if is_guarded else (tokens, index)
            label_pairs = later_pairs if index else first_pairs
            try:
                results = [function(y_prev, y, x, i) or 0 for y_prev, y in label_pairs]
                _store_results(results, next(rows))
            except Exception as error:
                raise ValueError(_describe_failure(signature, sentence, index, error)) from error
    if not (is_finite := np.isfinite(values)).all():
        raise ValueError(
            gettext(
                "{signature} returned {value}. Return a finite number, not an infinite one or NaN.",
                signature=signature,
                value=values[~is_finite][0],
            )
        )
    return values.reshape(len(batch), len(labels), len(labels))


def _store_results(results: list[Any], row: FloatArray) -> None:
    try:
        row[:] = results
    except (TypeError, ValueError):  # converting every result first would slow the usual case
        row[:] = [isinstance(result, re.Match | regex.Match) or result for result in results]


def _describe_failure(signature: str, sentence: list[Any], index: int, error: Exception) -> str:
    description = gettext(
        "{signature} failed at i = {index} with len(x) = {length}: {error_type}: {error}. "
        "x[i] is {token!r:.40}.",
        signature=signature,
        index=index,
        length=len(sentence),
        error_type=type(error).__name__,
        error=error,
        token=sentence[index],
    )
    advice = gettext(_ADVICE_BY_ERROR_TYPE.get(type(error), _DEFAULT_ADVICE))
    return f"{description} {advice}"
