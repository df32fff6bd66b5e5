"""Problems on precision, recall, their complements, and F1."""

import math
from collections.abc import Callable

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.core.result_counts import ResultCounts
from nlpcourse.grading.number_keys import ROUNDING_TOLERANCE
from nlpcourse.practice.answers import NumberAnswer
from nlpcourse.practice.blocks import Block, Table, TextBoxes
from nlpcourse.practice.problems import Conventions, Kind, Question
from nlpcourse.practice.seeded_random import SeededRandom, require

# From the counts and the collection's size, each untranslated diagnosis and its result.
MistakeFunction = Callable[[ResultCounts, int], dict[str, float]]

SCENARIOS = (
    N_(
        "A collection has {N} documents, and {relevant} of them are relevant to a query. A search "
        "returns {returned} documents, of which {found} are relevant."
    ),
    N_(
        "A library has {N} books. A search returns {found} relevant books and {wrong} that are not "
        "relevant. It fails to return another {missed} relevant books."
    ),
    N_(
        "A lawyer searches {N} cases and gets {returned} results, but {wrong} of those are not "
        "relevant. In all, {relevant} of the cases are relevant."
    ),
)
WRONG_DENOMINATOR = N_("Divide by the relevant documents, not by the whole collection.")


def _generate_search(rng: SeededRandom) -> tuple[ResultCounts, int, list[Block]]:
    """Return a search's counts, the collection's size, and blocks that state them."""
    layout = rng.choice(["text", "text", "table", "lists"])
    max_count, scale = (6, 1) if layout == "lists" else (12, rng.choice([1, 2, 5]))
    counts = ResultCounts(*(scale * count for count in rng.sample(range(2, max_count + 1), 3)))
    N = 20 if layout == "lists" else 50 * scale
    returned_count, relevant_count = counts.found + counts.wrong, counts.found + counts.missed
    require(returned_count + counts.missed < N)
    if layout == "table":
        relevant_row, other_row = counts.table(N).to_numpy().tolist()
        table = Table(
            ["", gettext("returned"), gettext("not returned")],
            [[gettext("relevant"), *relevant_row], [gettext("not relevant"), *other_row]],
        )
        return counts, N, [gettext("A search gives these counts."), table]
    if layout == "lists":
        ids = rng.permutation(range(1, N + 1))
        id_lists = {
            gettext("returned"): ids[:returned_count],
            gettext("relevant"): ids[counts.wrong : counts.wrong + relevant_count],
        }
        boxes = [(label, ", ".join(map(str, sorted(items)))) for label, items in id_lists.items()]
        introduction = gettext("A search runs over {N} documents, numbered from 1.", N=N)
        return counts, N, [introduction, TextBoxes(boxes)]
    totals = {"N": N, "relevant": relevant_count, "returned": returned_count}
    return counts, N, [gettext(rng.choice(SCENARIOS), **vars(counts), **totals)]


def _define_measure(
    name: str,
    title: str,
    hint: str,
    prompt: str,
    step_keys: list[str],
    compute_mistakes: MistakeFunction,
) -> Kind:
    """Return a kind that asks for the last of `step_keys` in `ResultCounts.explain`."""

    def generate_question(rng: SeededRandom, _: Conventions) -> Question:
        counts, N, context = _generate_search(rng)
        working = counts.explain().select(*step_keys)
        mistakes = {gettext(text): value for text, value in compute_mistakes(counts, N).items()}
        answer = NumberAnswer(working.result, mistakes, ROUNDING_TOLERANCE if name == "f1" else 0)
        return Question(context, gettext(prompt), answer, [working])

    return Kind(name, "5.3", title, len(step_keys) + 1, hint, generate_question)


PRECISION = _define_measure(
    "precision",
    N_("Precision"),
    N_("Of the results, what share is relevant?"),
    N_("Find the precision (精确率)."),
    ["precision"],
    lambda counts, N: {
        N_("That is the recall. Divide by the results, not by the relevant documents."): (
            counts.recall
        ),
        N_("That is the share of wrong results, 1 − P."): 1 - counts.precision,
        N_("That is the accuracy. Precision looks only at the results."): (
            1 - (counts.wrong + counts.missed) / N
        ),
    },
)
RECALL = _define_measure(
    "recall",
    N_("Recall"),
    N_("Of the relevant documents, what share was returned?"),
    N_("Find the recall (召回率)."),
    ["recall"],
    lambda counts, N: {
        N_("That is the precision. Divide by the relevant documents."): counts.precision,
        N_("That is the miss rate, 1 − R."): 1 - counts.recall,
        WRONG_DENOMINATOR: counts.found / N,
    },
)
FALSE_DISCOVERY_RATE = _define_measure(
    "wrong-share",
    N_("The share of wrong results"),
    N_("It is 1 − precision, also called the false discovery rate."),
    N_("Find the share of the results that are wrong (误判率)."),
    ["precision", "false_discovery_rate"],
    lambda counts, N: {
        N_("That is the precision. This question asks for 1 − P."): counts.precision,
        N_("That is the miss rate, 1 − R. This question asks for 1 − P."): 1 - counts.recall,
        N_("Divide by the results, not by all the documents that are not relevant."): (
            counts.wrong / (N - counts.found - counts.missed)
        ),
    },
)
MISS_RATE = _define_measure(
    "miss-rate",
    N_("The miss rate"),
    N_("It is 1 − recall."),
    N_("Find the miss rate (漏报率)."),
    ["recall", "miss_rate"],
    lambda counts, N: {
        N_("That is the recall: the share that was found. The miss rate is the rest."): (
            counts.recall
        ),
        N_("That is 1 − P. The miss rate is 1 − R."): 1 - counts.precision,
        WRONG_DENOMINATOR: counts.missed / N,
    },
)
F1 = _define_measure(
    "f1",
    N_("F1"),
    N_("Find P and R. F1 is 2PR / (P + R)."),
    N_("Find F1."),
    ["precision", "recall", "f1"],
    lambda counts, N: {
        N_("That is the geometric mean. F1 is 2PR / (P + R)."): (
            math.sqrt(counts.precision * counts.recall)
        ),
        N_("That is the arithmetic mean. F1 is 2PR / (P + R)."): (
            (counts.precision + counts.recall) / 2
        ),
        N_("The 2 in 2PR is missing."): counts.f1 / 2,
    },
)
