"""What the explorers of lesson 5.1 that take two words share: default words, and hit lists."""

import numpy as np

from nlpcourse.core.arrays import IntArray
from nlpcourse.core.i18n import gettext
from nlpcourse.explore.inputs.collections import select_example_terms
from nlpcourse.retrieval import Index, Query
from nlpcourse.retrieval.boolean.matching import evaluate_query
from nlpcourse.ui import BadInputError


def get_initial_words(
    index: Index, first: str | None, second: str | None, *, is_sample: bool
) -> tuple[str, str]:
    """Return the words `first` and `second`, with a default substituted for each None.

    The defaults are the lesson's words if `is_sample`, and otherwise terms of `index`.
    """
    defaults = ["library", "cat"] if is_sample else select_example_terms(index, 2).split()
    defaults += ["", ""]  # `index` may have fewer than two terms
    return defaults[0] if first is None else first, defaults[1] if second is None else second


def find_documents(index: Index, word: str) -> IntArray:
    """Return the sorted indices of the documents in `index` that have `word`.

    `word` may be a phrase, as a Chinese word of several characters is.
    """
    is_match = evaluate_query(index, Query(None, text=word))
    if is_match is not None:
        return np.flatnonzero(is_match)
    if index.analyser.tokenize(word):
        raise BadInputError(gettext("A stop word has no hit list."))
    raise BadInputError(gettext("Type a word in each box."))
