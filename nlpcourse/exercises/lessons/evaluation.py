"""The exercises of lesson 5.3, Evaluation."""

import math

from nlpcourse.core.i18n import N_
from nlpcourse.exercises.checker import ByHand, Concept, Exercise, InCode
from nlpcourse.retrieval import JudgedRanking, ResultCounts
from nlpcourse.retrieval.evaluation.measures import discounted_cumulative_gain

SEARCH_COUNTS = ResultCounts(found=12, wrong=3, missed=28)  # among 500 documents


def find_best_cutoff(ranking: list[str], relevant: set[str]) -> int:
    """Return the k for which `ranking[:k]` has the highest F1, given the `relevant` ids."""

    def compute_f1(k: int) -> float:
        true_positives = len(set(ranking[:k]) & relevant)
        # 2PR / (P + R), with the fractions cleared
        return 2 * true_positives / (k + len(relevant))

    return max(range(1, len(ranking) + 1), key=compute_f1)


def ndcg(grades: list[int], judged: list[int]) -> float:
    """Return the DCG of `grades`, over that of the best `len(grades)` grades in `judged`."""

    def dcg(gains: list[int]) -> float:
        return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))

    return dcg(grades) / dcg(sorted(judged, reverse=True)[: len(grades)])


def _find_cutoff_index(ranking: list[str], relevant: set[str]) -> int:
    return find_best_cutoff(ranking, relevant) - 1


def _find_cutoff_by_arithmetic_mean(ranking: list[str], relevant: set[str]) -> int:
    curve = JudgedRanking(ranking, relevant).curve()
    return int((curve.precision + curve.recall).argmax()) + 1


def _find_cutoff_by_geometric_mean(ranking: list[str], relevant: set[str]) -> int:
    curve = JudgedRanking(ranking, relevant).curve()
    return int((curve.precision * curve.recall).argmax()) + 1


def _find_cutoff_without_zero_check(ranking: list[str], relevant: set[str]) -> int:
    if ranking[0] not in relevant:
        raise ZeroDivisionError
    return find_best_cutoff(ranking, relevant)


def _find_cutoff_ignoring_unranked(ranking: list[str], relevant: set[str]) -> int:
    return find_best_cutoff(ranking, relevant & set(ranking))


def _compute_ndcg_ignoring_unranked(grades: list[int], _judged: list[int]) -> float:
    return ndcg(grades, grades)


def _compute_ndcg_with_untruncated_ideal(grades: list[int], judged: list[int]) -> float:
    return ndcg(grades + [0] * len(judged), judged)


def _compute_ndcg_with_unsorted_ideal(grades: list[int], judged: list[int]) -> float:
    return discounted_cumulative_gain(grades) / discounted_cumulative_gain(judged[: len(grades)])


def _compute_ndcg_with_exponential_gain(grades: list[int], judged: list[int]) -> float:
    return ndcg([2**grade - 1 for grade in grades], [2**grade - 1 for grade in judged])


EXERCISES: dict[str, Exercise] = {
    "5.3.1": ByHand(
        lambda: SEARCH_COUNTS.explain().select("precision", "recall", "f1"),
        N_("F1 lies between P and R, and nearer to the smaller."),
        mistakes={
            math.sqrt(0.8 * 0.3): N_("That is the geometric mean. F1 is 2PR / (P + R)."),
            0.55: N_("That is the arithmetic mean. F1 is 2PR / (P + R)."),
            0.24 / 1.1: N_("The factor 2 is missing."),
            2 * 0.8 * 0.7 / 1.5: N_("You used the miss rate. Recall counts what was found."),
            24 / 67: N_("The 40 relevant documents include the 12 found, so only 28 were missed."),
        },
        hints=[
            N_("Draw the four counts first: 12 found, 3 wrong, 28 missed."),
            N_("P = 12/15, R = 12/40."),
        ],
    ),
    "5.3.2": ByHand(
        lambda: SEARCH_COUNTS.explain().select("precision", "false_discovery_rate"),
        N_("One result in five is wrong, whatever the size of the collection."),
        mistakes={
            3 / 460: N_("That is the usual false positive rate. Divide by the number of results."),
            3 / 500: N_("Divide by the number of results, not by the size of the collection."),
            0.8: N_("That is the precision. The wrong results are the others."),
            3: N_("That is the count. Divide it by the number of results."),
            3 / 12: N_("Divide by all the results, the wrong ones included."),
            0.7: N_("That is the miss rate, 1 − R. This question asks for 1 − P."),
        },
        hints=[N_("How many of the 15 results are not relevant?")],
        rounding="final",
    ),
    "5.3.3": ByHand(
        lambda: SEARCH_COUNTS.explain().select("recall", "miss_rate"),
        N_("The results look good, yet most of the relevant documents are not among them."),
        mistakes={
            0.3: N_(
                "That is the recall: the share that was found. The miss rate is the remainder."
            ),
            0.2: N_("That is 1 − P. The miss rate is 1 − R."),
            28: N_("That is the count. Divide it by the number of relevant documents."),
            28 / 485: N_("Divide by the relevant documents, not by those that were not returned."),
            28 / 500: N_("Divide by the relevant documents, not by the whole collection."),
        },
        hints=[N_("How many of the 40 relevant documents were not returned?")],
        rounding="final",
    ),
    "5.3.4": InCode(
        find_best_cutoff,
        cases=[
            (["a", "b"], {"a"}),
            (["a", "b", "c"], {"b"}),
            (["a", "b", "c"], {"a", "c"}),
            (["a", "b", "c"], {"a", "c", "y", "z"}),
            (list("abcde"), {"a", "e"}),
            (list("abcde"), {"a", "e", "y", "z"}),
            (list("abcdefg"), {"b", "g"}),
        ],
        explanation=N_("The best cut-off always comes just after a relevant document."),
        mistakes={
            _find_cutoff_index: N_(
                "Return the number of results, which is one more than the last one's index."
            ),
            _find_cutoff_by_arithmetic_mean: N_("That maximises (P + R) / 2. F1 is 2PR / (P + R)."),
            _find_cutoff_by_geometric_mean: N_(
                "That maximises the geometric mean. F1 is 2PR / (P + R)."
            ),
            _find_cutoff_ignoring_unranked: N_(
                "Recall divides by all the relevant documents, even those outside the ranking."
            ),
            _find_cutoff_without_zero_check: N_(
                "Until something is found, P + R is 0. Count F1 as 0."
            ),
        },
        hints=[
            N_("For each k from 1 to `len(ranking)`, the results are `ranking[:k]`."),
            N_("Write a function for the F1 at k. Then use `max(..., key=that_function)`."),
        ],
    ),
    "5.3.5": Concept(
        "c",
        responses={
            "a": N_("Precision looks only at the results, and they have not changed."),
            "b": N_("Recall looks only at the relevant documents, and there are no new ones."),
            "c": N_(
                "Only “the rest” grows. Accuracy counts those as successes; P and R ignore them."
            ),
        },
        hints=[N_("Which of the four counts do the new documents join? Which formulas use it?")],
    ),
    "5.3.8": ByHand(
        lambda: ResultCounts(found=3, wrong=1, missed=2).explain().select("recall"),
        N_(
            "The same results, a stricter judge, and a higher recall: the rejected documents were "
            "mostly ones that the search had missed."
        ),
        mistakes={
            0.3: N_("The 5 rejected documents leave the denominator too."),
            0.8: N_("One of the 4 that you found is no longer relevant."),
            0.4: N_(
                "That is the old recall, or the new miss rate. Count found and relevant again."
            ),
            0.75: N_("Divide by the relevant documents, not by the 4 that were found before."),
        },
        hints=[N_("How many documents are still relevant, and how many of those did you find?")],
        rounding="final",
    ),
    "5.3.6": ByHand(
        JudgedRanking(range(1, 9), {2, 3, 8, 9}).explain_ap,
        N_("The document that was never returned adds 0, and still counts in the 4."),
        mistakes={
            (1 / 2 + 2 / 3 + 3 / 8) / 3: N_("Divide by all 4 relevant documents, not the 3 found."),
            (1 / 2 + 2 / 3 + 3 / 8) / 8: N_(
                "Divide by the 4 relevant documents, not the 8 results."
            ),
            (1 / 2 + 1 / 3 + 1 / 8) / 4: N_(
                "The precision at place 3 counts both found so far: 2/3."
            ),
            3 / 8: N_("That is the precision of the whole list. Stop at each relevant document."),
        },
        hints=[N_("Find the precision at places 2, 3 and 8."), N_("The fourth document adds 0.")],
    ),
    "5.3.7": InCode(
        ndcg,
        cases=[([1], [1]), ([0, 1], [1]), ([1, 3], [1, 3]), ([1, 0], [2, 1]), ([2, 0], [1, 3, 2])],
        explanation=N_("The ideal list is cut at the same k, so a perfect top k always scores 1."),
        mistakes={
            _compute_ndcg_ignoring_unranked: N_(
                "The ideal list comes from all the judged documents, not only those returned."
            ),
            _compute_ndcg_with_unsorted_ideal: N_(
                "Sort the ideal list first, with the highest on top."
            ),
            _compute_ndcg_with_untruncated_ideal: N_(
                "Cut the ideal list to the same length as the results."
            ),
            _compute_ndcg_with_exponential_gain: N_(
                "Some books use 2^grade − 1 as the gain. Here the gain is the grade itself."
            ),
        },
        hints=[
            N_(
                "Write `dcg` for one list first. Ranks count from 1, so the first divisor is "
                "log₂(2)."
            ),
            N_(
                "The ideal list is `judged`, sorted with the highest first and cut to "
                "`len(grades)`."
            ),
        ],
    ),
}
