"""The exercises of lesson 5.1, Boolean retrieval."""

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.exercises.checker import ByHand, Concept, Exercise, InCode
from nlpcourse.retrieval import Index, parse
from nlpcourse.working import Step, Working

DOCUMENTS = {
    1: "tea with rice",
    2: "tea and cake",
    3: "fish soup with rice",
    4: "fish cake",
    5: "rice, fish and tea",
    6: "fish soup",
}


def merge_and_not(a: list[int], b: list[int]) -> list[int]:
    """Return the documents that are in the sorted hit list `a`, and not in `b`."""
    result, i, j = [], 0, 0
    while i < len(a) and j < len(b):
        if a[i] < b[j]:
            result.append(a[i])
            i += 1
        elif a[i] > b[j]:
            j += 1
        else:
            i, j = i + 1, j + 1
    return result + a[i:]


def _merge_without_remainder(a: list[int], b: list[int]) -> list[int]:
    return [document for document in merge_and_not(a, b) if b and document < b[-1]]


def _explain_result_count(query: str) -> Working:
    index = Index(DOCUMENTS)
    result_sets = []
    for subquery in parse(query).walk():
        document_ids = ", ".join(map(str, index.boolean(repr(subquery))))
        result_sets.append(f"{subquery}: {{{document_ids}}}.")
    step = Step(gettext("documents that match"), "", "", len(index.boolean(query)))
    return Working(gettext("Work outwards from the words"), [step], " ".join(result_sets))


def _explain_comparison_count(a: list[int], b: list[int]) -> Working:
    # Each comparison consumes the smallest remaining document number, until one list ends.
    consumed = sorted(document for document in {*a, *b} if document <= min(a[-1], b[-1]))
    steps = []
    for comparison_count, document in enumerate(consumed, start=1):
        a_head = next(hit for hit in a if hit >= document)
        b_head = next(hit for hit in b if hit >= document)
        message = (
            N_("{first} meets {second}, and {document} is kept")
            if a_head == b_head
            else N_("{first} meets {second}, and {document} is skipped")
        )
        reason = gettext(message, first=a_head, second=b_head, document=document)
        steps.append(Step(gettext("comparisons"), "", "", comparison_count, reason))
    return Working(gettext("Merging {first} AND {second}", first=a, second=b), steps)


EXERCISES: dict[str, Exercise] = {
    "5.1.1": ByHand(
        lambda: _explain_result_count("tea OR fish AND NOT rice"),
        N_("AND comes before OR, so “NOT rice” restricts only “fish”. Documents 1 and 5 stay in."),
        mistakes={
            3: N_("Did you go from left to right, or stop at “tea”? AND comes before OR."),
            4: N_("Did you lose the NOT? The second half wants “fish” without “rice”."),
            2: N_("That is “fish AND NOT rice” alone. OR adds every document with “tea”."),
            6: N_("That is “tea OR fish”. One of those has rice and no tea."),
        },
        hints=[
            N_("Put the brackets in first: NOT, then AND, then OR."),
            N_("It is tea OR (fish AND (NOT rice)). Write a row of six 1s and 0s for each part."),
        ],
        rounding="none",
    ),
    "5.1.2": Concept(
        "c",
        responses={
            "a": N_(
                "That is NOT (tea AND (cake OR rice)). NOT takes only what comes right after it."
            ),
            "b": N_("That is (NOT tea AND cake) OR rice. The brackets make the OR come first."),
            "c": N_("NOT tea gives 3, 4 and 6, and document 6 has neither cake nor rice."),
            "d": N_("Those are the documents with tea. The NOT turns that row over."),
        },
        hints=[N_("Find the row for NOT tea, and the row for cake OR rice. Where are both 1?")],
    ),
    "5.1.3": ByHand(
        lambda: _explain_comparison_count([2, 5, 8, 9, 14], [1, 5, 6, 9, 20, 21, 30]),
        N_("The first list then ends, so 21 and 30 are never looked at."),
        mistakes={
            35: N_("That compares every pair. A merge never goes back."),
            12: N_("m + n is the upper limit. Follow the fingers, and count."),
            10: N_("Stop as soon as one list runs out."),
            9: N_("When the two numbers are equal, one comparison moves both fingers."),
            6: N_("One is missing. The last number of the first list must be compared too."),
            2: N_("That is the size of the result. Count the comparisons that found it."),
        },
        hints=[N_("The first comparison is 2 with 1, and the second is 2 with 5.")],
        rounding="none",
    ),
    "5.1.4": InCode(
        merge_and_not,
        cases=[
            ([1, 2], [2]),
            ([1, 2], [1]),
            ([2, 3], [1, 3]),
            ([4], []),
            ([], [4]),
            ([1, 3, 8, 9, 16], [2, 3, 4, 9]),
        ],
        explanation=N_(
            "AND NOT needs just the two lists. OR NOT, or NOT alone, needs every document too."
        ),
        mistakes={
            _merge_without_remainder: N_(
                "When b runs out, the rest of a belongs in the result too."
            ),
            lambda a, b: sorted({*a} & {*b}): N_(
                "That is AND. Keep what is on the first list only."
            ),
            lambda a, b: sorted({*a} ^ {*b}): N_("A number on the second list only is not wanted."),
            lambda a, b: merge_and_not(b, a): N_(
                "The lists are the wrong way round: keep numbers from a."
            ),
        },
        hints=[
            N_("Set the merge explorer to AND NOT. In which of the three cases is a number kept?"),
            N_("Keep a[i] when it is smaller than b[j]. After the loop, what is left of a?"),
        ],
    ),
    "5.1.5": Concept(
        "b",
        responses={
            "a": N_("This wants soup and cake in one document. The customer would take either."),
            "b": N_("The everyday “and” became OR, and the brackets make NOT fish apply to both."),
            "c": N_("AND comes before OR, so only the cakes are checked. Fish soup gets through."),
            "d": N_("This also returns everything without fish, and any soup or cake with it."),
        },
        hints=[
            N_("Try each query on “fish soup”, and on “tea and cake”. Only the second should pass.")
        ],
    ),
    "5.1.6": Concept(
        "d",
        responses={
            "a": N_(
                "The inverted index avoids that: most queries read only their words' hit lists."
            ),
            "b": N_("It can: that is what NOT is for."),
            "c": N_(
                "It is exact. A result always satisfies the query, though it may miss the need."
            ),
            "d": N_(
                "True or false gives no order. The other fault: good queries are hard to write."
            ),
        },
        hints=[N_("Think of the eleven results for “library AND cat”.")],
    ),
    "5.1.7": Concept(
        "b",
        responses={
            "a": N_("Every result has “cat”, so one merge of the two lists finds them all."),
            "b": N_("A document with neither word matches, and it is on neither hit list."),
            "c": N_("By De Morgan's law this is cat AND NOT food, which needs just the two lists."),
            "d": N_("That is the union of the two lists."),
        },
        hints=[N_("Work out each query for a document that has neither word.")],
    ),
}
