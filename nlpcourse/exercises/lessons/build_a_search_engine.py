"""The exercises of lesson 7.1, Build a search engine.

The first four are components of the engine. Each is named for its keyword in `SearchEngine.using`.
"""

import numpy as np

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.engine.components import compute_importance, mix_scores
from nlpcourse.exercises.checker import ByHand, Concept, Exercise, InCode
from nlpcourse.working import Step, Working, number


def likeliest(prefix: str, counts: dict[str, int], top: int) -> list[str]:
    candidates = sorted(word for word in counts if word.startswith(prefix))
    # The sort is stable, so ties stay in alphabetical order.
    return sorted(candidates, key=lambda word: -counts[word])[:top]


def best_window(positions: list[list[int]], size: int) -> int:
    position_sets = [set(word_positions) for word_positions in positions]

    def count_distinct_words(start: int) -> int:
        window = range(start, start + size)
        return sum(not position_set.isdisjoint(window) for position_set in position_sets)

    starts = sorted(start for word_positions in positions for start in word_positions)
    return max(starts, key=count_distinct_words)


def importance(ranks: np.ndarray) -> np.ndarray:
    log_ranks = np.log(ranks / ranks.min())
    importances: np.ndarray = log_ranks / log_ranks.max()
    return importances


def mix(bm25: np.ndarray, importance: np.ndarray, weight: float) -> np.ndarray:
    scores: np.ndarray = (1 - weight) * bm25 / bm25.max() + weight * importance
    return scores


def _complete_in_alphabetical_order(prefix: str, counts: dict[str, int], top: int) -> list[str]:
    return sorted(word for word in counts if word.startswith(prefix))[:top]


def _complete_rarest_first(prefix: str, counts: dict[str, int], top: int) -> list[str]:
    return likeliest(prefix, {word: -count for word, count in counts.items()}, top)


def _complete_by_substring(prefix: str, counts: dict[str, int], top: int) -> list[str]:
    return likeliest("", {word: count for word, count in counts.items() if prefix in word}, top)


def _complete_without_tie_break(prefix: str, counts: dict[str, int], top: int) -> list[str]:
    candidates = [word for word in counts if word.startswith(prefix)]
    return sorted(candidates, key=lambda word: -counts[word])[:top]


def _find_window_with_most_matches(positions: list[list[int]], size: int) -> int:
    singletons = [[position] for word_positions in positions for position in word_positions]
    return best_window(singletons, size)


def _compute_mixed_score() -> Working:
    page_importance = compute_importance(np.array([0.001, 0.004, 0.008]))[1]
    score = mix_scores(np.array([3.0, 4.0]), np.array([page_importance, 0]), 0.25)[0]
    steps = [
        Step(
            gettext("importance"),
            gettext("ln(PR / lowest) / ln(highest / lowest)"),
            "ln 4 / ln 8",
            page_importance,
        ),
        Step(
            gettext("score"),
            gettext("(1 − w)·BM25 / best BM25 + w·importance"),
            f"0.75 × 3 / 4 + 0.25 × {number(page_importance)}",
            score,
        ),
    ]
    return Working(gettext("The mix, with w = 0.25"), steps)


EXERCISES: dict[str, Exercise] = {
    "7.1.1": InCode(
        likeliest,
        cases=[
            ("c", {"cat": 1, "dog": 5}, 3),
            ("ca", {"cab": 1, "cat": 5}, 3),
            ("c", {"cod": 2, "cat": 2, "cup": 3}, 3),
            ("at", {"cat": 9, "atlas": 1}, 3),
            ("f", {"the": 9, "fine": 1, "ferry": 4, "fish": 2}, 2),
            ("", {"cat": 2, "card": 3}, 1),
            ("z", {"cat": 2}, 3),
        ],
        explanation=N_(
            "With an empty prefix every word fits, so the same function offers the next word."
        ),
        mistakes={
            _complete_in_alphabetical_order: N_(
                "These are in alphabetical order. Put the commonest first."
            ),
            _complete_rarest_first: N_("The rarest come first here. Sort by minus the count."),
            _complete_by_substring: N_(
                "The letters must be at the start of the word: use `word.startswith(prefix)`."
            ),
            _complete_without_tie_break: N_("Words with equal counts go in alphabetical order."),
            lambda prefix, counts, top: likeliest(prefix, counts, len(counts)): N_(
                "Return only the first `top` words."
            ),
        },
        hints=[
            N_("First keep the words for which `word.startswith(prefix)`. Then sort, then cut."),
            N_("`key=lambda word: (-counts[word], word)` sorts by count, and ties by spelling."),
        ],
    ),
    "7.1.2": InCode(
        best_window,
        cases=[
            ([[4]], 5),
            ([[0, 20], [22]], 5),
            ([[0, 1, 2, 30], [31]], 5),
            ([[0, 10], [5, 14]], 5),
            ([[9, 30], [7, 31]], 5),
            ([[3, 50], [5, 52], [58]], 10),
        ],
        explanation=N_(
            "Counting different words stops an advert's “cat cat cat” from filling the snippet."
        ),
        mistakes={
            lambda positions, size: min(map(min, positions)): N_(
                "That is just the first match. Look for the window with the most query words."
            ),
            _find_window_with_most_matches: N_(
                "You counted every match. Count each query word once at most."
            ),
            lambda positions, size: best_window(positions, size + 1): N_(
                "Your window is one word too long. It ends just before `start + size`."
            ),
        },
        hints=[
            N_(
                "Write a helper that counts the lists with a position in `range(start, start + "
                "size)`."
            ),
            N_(
                "Try every position as the start, in sorted order. `max(starts, key=helper)` "
                "keeps the first of a tie."
            ),
        ],
    ),
    "7.1.3": InCode(
        importance,
        cases=[
            (np.array([0.25, 0.75]),),
            (np.array([0.1, 0.2, 0.4]),),
            (np.array([0.5, 0.001, 0.01, 0.1]),),
        ],
        explanation=N_("Each doubling of PageRank now adds the same amount, wherever it happens."),
        mistakes={
            lambda ranks: (ranks - ranks.min()) / np.ptp(ranks): N_(
                "This runs from 0 to 1, but with no logarithm."
            ),
            lambda ranks: np.log(ranks / ranks.min()): N_(
                "Now divide by the largest value, so that the highest page gets 1."
            ),
            lambda ranks: ranks / ranks.max(): N_(
                "The lowest page should get 0. Use the logarithm."
            ),
        },
        hints=[
            N_("`np.log` works on a whole array, and `ranks.min()` is its lowest value."),
            N_("The numerator is `np.log(ranks / ranks.min())`. The denominator is its maximum."),
        ],
    ),
    "7.1.4": InCode(
        mix,
        cases=[
            (np.array([1.0, 0.5]), np.array([0.0, 1.0]), 0.5),
            (np.array([2.0, 4.0]), np.array([1.0, 0.0]), 0.5),
            (np.array([3.0, 1.0, 2.0]), np.array([0.2, 0.8, 0.5]), 0.1),
        ],
        explanation=N_("Both parts are at most 1, so a long query no longer drowns out the links."),
        mistakes={
            lambda bm25, importance, weight: (1 - weight) * bm25 + weight * importance: N_(
                "Divide BM25 by the best BM25 first, or a long query would drown out the links."
            ),
            lambda bm25, importance, weight: mix(bm25, importance, 1 - weight): N_(
                "The weights are swapped. `weight` belongs to the links."
            ),
            lambda bm25, importance, weight: bm25 / bm25.max() + weight * importance: N_(
                "The words get the rest of the weight: multiply them by `1 - weight`."
            ),
        },
        hints=[
            N_("Arithmetic on arrays works page by page, so the formula is one line with no loop.")
        ],
    ),
    "7.1.5": ByHand(
        _compute_mixed_score,
        N_("The page has four times the lowest rank, out of eight: two doublings of the three."),
        mistakes={
            0.75 * 3 + 0.25 * 2 / 3: N_("Divide the BM25 score by the best match's first."),
            0.25 * 3 / 4 + 0.75 * 2 / 3: N_("The weights are swapped. w belongs to the links."),
            0.75 * 3 / 4 + 0.25 * 0.004: N_("Turn the PageRank into an importance first."),
            0.75 * 3 / 4 + 0.25 * 3 / 7: N_("The importance is on a log scale: ln 4 / ln 8."),
        },
        hints=[N_("The importance is ln(0.004 / 0.001) / ln(0.008 / 0.001), in any base.")],
    ),
    "7.1.6": Concept(
        "c",
        responses={
            "a": N_(
                "It was chosen for its score on these queries, so that score is too high: the "
                "best of 21 tries usually beats the first by luck alone."
            ),
            "b": N_(
                "The test assumes that the weight was fixed beforehand. Choosing the best of 21 "
                "makes its p too small."
            ),
            "c": N_(
                "A score is honest only on queries that had no say in the choice. With few "
                "queries, cross-validate as in 5.2."
            ),
        },
        hints=[
            N_("Suppose that the links were random. Would one of 21 weights still come out best?")
        ],
    ),
    "7.1.7": Concept(
        "b",
        responses={
            "a": N_(
                "The test compared two systems that differ in both ways, so it cannot share out "
                "the gain. On CACM, stems alone give p = 0.33."
            ),
            "b": N_(
                "To credit one change, test it with everything else fixed. That is an ablation."
            ),
            "c": N_(
                "p is not a share of the queries. It is how often luck would give so large a "
                "difference between equally good systems."
            ),
        },
        hints=[N_("Suppose that stems did nothing at all. Could the test give the same result?")],
    ),
}
