"""The exercises of lesson 5.2, BM25."""

import math

from nlpcourse.core.i18n import N_
from nlpcourse.exercises.checker import ByHand, Concept, Exercise, InCode
from nlpcourse.retrieval import Index
from nlpcourse.retrieval.worked_examples import explain_idf

DOCUMENTS = {
    1: "tea tea rice",
    2: "green tea with rice and fish",
    3: "fish soup",
    4: "hot noodle soup",
    5: "cold noodle salad with fresh egg",
}

HitLists = dict[str, list[int]]


def score_word(TF: int, DF: int, length: int, N: float, L: float, k: float, b: float) -> float:
    """Return one query word's part of the BM25 score, with the classic IDF.

    Args:
        TF: The word's count in the document.
        DF: The number of documents that have the word.
        length: The document's length in words.
        N: The number of documents.
        L: The mean document length.
        k: How slowly TF saturates.
        b: How much length matters, from 0 to 1.
    """
    IDF = math.log10((N - DF + 0.5) / (DF + 0.5))
    return IDF * TF * (k + 1) / (TF + k * (1 - b + b * length / L))


def find_candidates(query: list[str], hit_lists: dict[str, list[int]]) -> list[int]:
    """Return the sorted documents that `hit_lists` gives for every word of `query`."""
    hit_sets = [set(hit_lists.get(word, [])) for word in query]
    return sorted(set.intersection(*hit_sets))


def _score_with_natural_log(
    TF: int, DF: int, length: int, N: int, L: float, k: float, b: float
) -> float:
    return score_word(TF, DF, length, N, L, k, b) * math.log(10)


def _score_with_constant_mean_length(
    TF: int, DF: int, length: int, N: int, _L: float, k: float, b: float
) -> float:
    return score_word(TF, DF, length, N, 4, k, b)


def _score_with_positive_idf(
    TF: int, DF: int, length: int, N: int, L: float, k: float, b: float
) -> float:
    # Adding DF + 0.5 to N adds 1 to the ratio inside the logarithm.
    return score_word(TF, DF, length, N + DF + 0.5, L, k, b)


def _score_without_k_plus_one(
    TF: int, DF: int, length: int, N: int, L: float, k: float, b: float
) -> float:
    return score_word(TF, DF, length, N, L, k, b) / (k + 1)


def _find_union(query: list[str], hit_lists: HitLists) -> list[int]:
    return sorted({document for word in query for document in hit_lists.get(word, [])})


def _intersect_known_words(query: list[str], hit_lists: HitLists) -> list[int]:
    return find_candidates([word for word in query if word in hit_lists], hit_lists)


def _intersect_without_default(query: list[str], hit_lists: HitLists) -> list[int]:
    return sorted(set.intersection(*(set(hit_lists[word]) for word in query)))


EXERCISES: dict[str, Exercise] = {
    "5.2.1": ByHand(
        lambda: explain_idf(Index(DOCUMENTS), "tea", idf="classic"),
        N_("“tea” occurs three times, but in two documents, so DF = 2."),
        mistakes={
            math.log(3.5 / 2.5): N_("This is the natural logarithm. Use base 10."),
            math.log2(3.5 / 2.5): N_("This is the logarithm to base 2. Use base 10."),
            math.log10(2.5 / 3.5): N_("You counted occurrences. DF counts documents."),
            math.log10(5.1 / 0.9): N_("DF is a number of documents, not a fraction of them."),
            math.log10(1 + 3.5 / 2.5): N_("That is the positive IDF. The exam's has no “1 +”."),
            3.5 / 2.5: N_("You have the ratio. Now take its logarithm."),
        },
        hints=[N_("N = 5. In how many documents does “tea” appear?"), N_("Find log₁₀(3.5 / 2.5).")],
    ),
    "5.2.2": ByHand(
        lambda: Index(DOCUMENTS).explain("tea rice", 1, idf="classic", match="all"),
        N_("The second “tea” adds to the score, but less than the first did."),
        mistakes={
            score_word(2, 2, 3, 5, 4, 2, 0.75): N_("That is “tea” alone. Add the score of “rice”."),
            math.log10(2.4) * (6 / 3.625 + 3 / 2.625): N_(
                "That uses the positive IDF, not the exam's."
            ),
            2.5 * math.log10(1.4): N_("You left out the length factor, or took |d| to equal L."),
            math.log(1.4) * (6 / 3.625 + 3 / 2.625): N_(
                "This uses the natural logarithm, not log₁₀."
            ),
            math.log10(1.4) * (2 / (2 / 3 + 1.625) + 1 / (1 / 3 + 1.625)): N_(
                "You divided TF by the length. TF is the plain count."
            ),
        },
        hints=[
            N_("The five lengths sum to 20, so L = 4. Document 1 has |d| = 3."),
            N_("The length factor is 0.25 + 0.75·3/4 = 0.8125. Both words have the IDF of 5.2.1."),
        ],
    ),
    "5.2.3": InCode(
        score_word,
        cases=[
            (1, 1, 4, 5, 4, 2, 0.75),
            (3, 1, 4, 5, 4, 2, 0.75),
            (1, 2, 8, 5, 4, 2, 0.75),
            (2, 7, 3, 10, 6, 1.2, 0.5),
            (0, 1, 4, 5, 4, 2, 0.75),
        ],
        explanation=N_("A document's BM25 score is the sum of this over the query's words."),
        mistakes={
            _score_with_natural_log: N_("math.log is the natural logarithm. Use math.log10."),
            _score_with_constant_mean_length: N_(
                "Use the L that is passed in. The lesson's `saturate_tf` always takes L to be 4."
            ),
            _score_with_positive_idf: N_("That is the positive IDF. The exam's has no “1 +”."),
            _score_without_k_plus_one: N_("The factor k + 1 is missing."),
            lambda TF, DF, length, *arguments: score_word(TF / length, DF, length, *arguments): N_(
                "TF is the plain count. The length enters through b alone."
            ),
        },
        hints=[
            N_("Work out the IDF and the length factor on lines of their own."),
            N_("In the denominator, k multiplies the whole of `1 - b + b * length / L`."),
        ],
    ),
    "5.2.4": InCode(
        find_candidates,
        cases=[
            (["a"], {"a": [1, 2]}),
            (["a", "b"], {"a": [1, 2], "b": [2, 3]}),
            (["a", "z"], {"a": [1, 2]}),
            (["a", "b", "c"], {"a": [1], "b": [2], "c": [3]}),
            (["a", "b", "c"], {"a": [1, 3, 8, 9], "b": [1, 3, 8], "c": [3, 8, 9]}),
        ],
        explanation=N_("One word with no hits empties the result: the price of intersection."),
        mistakes={
            _find_union: N_("That is the union. Keep only the documents on every list."),
            _intersect_known_words: N_(
                "Do not skip a missing word. Its hit list is empty, and so is the intersection."
            ),
            _intersect_without_default: N_(
                "A word that is in no document has an empty hit list. Use .get(word, [])."
            ),
        },
        hints=[
            N_("Turn each word's hit list into a set. `a & b` keeps what two sets share."),
            N_("Start from the first word's set, narrow it word by word, and return it `sorted`."),
        ],
    ),
    "5.2.5": Concept(
        "b",
        responses={
            "a": N_(
                "A larger k lets every repeat count for more, which is what the spammer wants."
            ),
            "b": N_("A small k flattens the curve early: fifty repeats earn little more than one."),
            "c": N_(
                "A smaller b forgives length, so the padding would cost the spammer even less."
            ),
        },
        hints=[
            N_("Search for “library cat” in the explorer, and watch cat-food-ad as you move k.")
        ],
    ),
    "5.2.6": ByHand(
        lambda: explain_idf(Index(DOCUMENTS), "tea", idf="classic", df="occurrences"),
        N_("DF = 3 is more than half of N = 5, so under this definition a match on “tea” costs."),
        mistakes={
            math.log10(1.4): N_("That counts documents. This question counts all the occurrences."),
            math.log(2.5 / 3.5): N_("This is the natural logarithm. Use base 10."),
        },
        hints=[N_("How many times does “tea” occur in the whole collection?")],
    ),
    "5.2.7": Concept(
        "b",
        responses={
            "a": N_("That holds when the IDF is positive. What is its sign here?"),
            "b": N_(
                "The IDF is log₁₀(1.5 / 4.5), which is negative. The match costs both documents, "
                "and the length factor shrinks that cost for the longer one."
            ),
            "c": N_(
                "They would tie at b = 0, or if the IDF were 0. Here the length factors differ."
            ),
        },
        hints=[N_("Find the sign of the IDF first. Which score is nearer to 0?")],
    ),
}
