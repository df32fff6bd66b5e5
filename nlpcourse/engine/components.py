"""The replaceable functions of the search engine. In project 7.1, students write their own."""

import heapq
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nlpcourse.core.arrays import FloatArray
from nlpcourse.engine.facts import FACTS, FactExtractor
from nlpcourse.retrieval.highlighter import WindowSelector, best_window

CompletionSelector = Callable[[str, Mapping[str, int], int], list[str]]


def select_completions(prefix: str, counts: Mapping[str, int], top: int) -> list[str]:
    """Return the `top` most frequent words in `counts` that begin with `prefix`.

    Ties are in alphabetical order.

    >>> select_completions("do", {"doll": 1, "dog": 1, "door": 2, "cat": 9}, top=2)
    ['door', 'dog']
    """
    candidates = [word for word in counts if word.startswith(prefix)]
    return heapq.nsmallest(top, candidates, key=lambda word: (-counts[word], word))


def compute_importance(ranks: FloatArray) -> FloatArray:
    """Map `ranks`, `(N,)`, to a log scale: 0 for the lowest PageRank, and 1 for the highest."""
    importance: FloatArray = np.log(ranks / ranks.min()) / np.log(ranks.max() / ranks.min())
    return importance


def mix_scores(bm25: FloatArray, importance: FloatArray, weight: float) -> FloatArray:
    """Return the matching pages' scores, after scaling `bm25` so that the best match has 1.

    Args:
        bm25: The BM25 scores, `(match_count,)`.
        importance: The same pages' importance, `(match_count,)`.
        weight: The weight of `importance`, from 0 to 1.
    """
    scores: FloatArray = (1 - weight) * bm25 / bm25.max() + weight * importance
    return scores


@dataclass(frozen=True)
class EngineComponents:
    """The functions that `SearchEngine.using` can replace, under the names of its keywords.

    Args:
        best_window: Selects the position of a snippet.
        likeliest: Selects the completions of a prefix.
        importance: Maps the PageRanks to the scale of the scores.
        mix: Combines BM25 with importance.
        extract: Maps a sentence to a dict of attributes.
    """

    best_window: WindowSelector = best_window
    likeliest: CompletionSelector = select_completions
    importance: Callable[[FloatArray], ArrayLike] = compute_importance
    mix: Callable[[FloatArray, FloatArray, float], ArrayLike] = mix_scores
    extract: FactExtractor = FACTS.record
