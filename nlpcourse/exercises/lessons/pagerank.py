"""The exercises of lesson 5.4, PageRank."""

from nlpcourse.core.i18n import N_, gettext
from nlpcourse.exercises.checker import ByHand, Concept, Exercise, InCode
from nlpcourse.retrieval import PageRank, pagerank
from nlpcourse.working import Step, Working

LINKS = [("A", "B"), ("A", "C"), ("A", "D"), ("B", "C"), ("B", "D"), ("C", "A"), ("D", "C")]

OutLinks = dict[str, list[str]]
Ranks = dict[str, float]


def spread_ranks(
    out_links: dict[str, list[str]], ranks: dict[str, float], d: float
) -> dict[str, float]:
    """Return `ranks` after one iteration over `out_links`, with the damping factor `d`."""
    new_ranks = {page: (1 - d) / len(out_links) for page in out_links}
    for page, targets in out_links.items():
        receivers = targets or list(out_links)  # a dangling node shares with every page
        for receiver in receivers:
            new_ranks[receiver] += d * ranks[page] / len(receivers)
    return new_ranks


def _update_with_leak(out_links: OutLinks, ranks: Ranks, d: float) -> Ranks:
    new_ranks = {}
    for page in out_links:
        sources = [source for source in out_links if page in out_links[source]]
        incoming_rank = sum(ranks[source] / len(out_links[source]) for source in sources)
        new_ranks[page] = (1 - d) / len(out_links) + d * incoming_rank
    return new_ranks


def _spread_to_other_pages(out_links: OutLinks, ranks: Ranks, d: float) -> Ranks:
    patched_links = {
        page: targets or [other_page for other_page in out_links if other_page != page]
        for page, targets in out_links.items()
    }
    return spread_ranks(patched_links, ranks, d)


def _spread_without_damping(out_links: OutLinks, ranks: Ranks, d: float) -> Ranks:
    dangling_rank = sum(ranks[page] for page in out_links if not out_links[page])
    new_ranks = _update_with_leak(out_links, ranks, d)
    return {page: rank + dangling_rank / len(out_links) for page, rank in new_ranks.items()}


def _explain_converged_rank() -> Working:
    rank = pagerank([("A", "B")], d=0.99)["A"]
    return Working(
        gettext("Solve PR(A) = (1 − d)/2 + d·PR(B)/2, with PR(B) = 1 − PR(A)"),
        [Step("PR(A)", "1 / (2 + d)", "1 / (2 + 0.99)", rank)],
    )


EXERCISES: dict[str, Exercise] = {
    "5.4.1": ByHand(
        lambda: PageRank(LINKS, d=0.85, start=1).explain("C", iteration=1),
        N_("A splits its rank three ways and B two ways. D gives C all of its rank."),
        mistakes={
            0.15 / 4 + 0.85 * 3: N_("Divide each rank by the number of links that leave its page."),
            0.85 * 11 / 6: N_("The jump term, (1 − d)/N, is missing."),
            0.0375 + 0.85 * (0.8875 / 3 + (0.0375 + 0.85 * 0.8875 / 3) / 2 + 1): N_(
                "You used new ranks for A and B. All of an iteration uses the old ones."
            ),
            0.15 + 0.85 * 11 / 6: N_("The first term is (1 − d)/N. You left out the N."),
            0.15 / 4 + 0.85 * 11 / 24: N_("You started each page at 1/N. The exam starts at 1."),
            0.15 / 4 + 0.85: N_("Add over the pages that link to C, each over its own out-links."),
            0.85 / 4 + 0.15 * 11 / 6: N_("d and 1 − d are swapped. d multiplies the links."),
        },
        hints=[
            N_("Which pages link to C, and how many out-links has each of them?"),
            N_("The sum is 1/3 + 1/2 + 1/1."),
        ],
    ),
    "5.4.2": ByHand(
        lambda: PageRank(LINKS, d=0.85, start=1).explain("A", iteration=2),
        N_(
            "C(C) is page C's number of out-links. Its gain in the first iteration reaches A in "
            "the second: rank moves one link at a time."
        ),
        mistakes={
            0.85 * (0.15 / 4 + 0.85 * 11 / 6): N_("The jump term, (1 − d)/N, is missing."),
            0.15 + 0.85 * (0.15 + 0.85 * 11 / 6): N_(
                "The first term is (1 − d)/N. You left out the N."
            ),
            0.15 / 4 + 0.85: N_("That is A after one iteration. Now use C's new rank."),
            0.15 / 4 + 0.85 * (0.15 / 4 + 0.85 * 11 / 6) / 3: N_(
                "Divide by the out-links of C, which gives the rank, not those of A."
            ),
        },
        hints=[
            N_("Only C links to A, and that is C's only link."),
            N_("Use your answer to 5.4.1."),
        ],
    ),
    "5.4.3": InCode(
        spread_ranks,
        cases=[
            ({"A": ["B"], "B": ["A"]}, {"A": 1, "B": 0}, 0.5),
            ({"A": ["B"], "B": []}, {"A": 0.5, "B": 0.5}, 0.5),
            ({"A": ["B", "C"], "B": ["C"], "C": []}, {"A": 0.5, "B": 0.3, "C": 0.2}, 0.85),
        ],
        explanation=N_(
            "Now every page hands on all that it has, so ranks that sum to 1 stay that way."
        ),
        mistakes={
            _update_with_leak: N_("The dead end's rank leaks away. Share it among all N pages."),
            _spread_without_damping: N_(
                "A dead end's share is multiplied by d too, like any link's."
            ),
            _spread_to_other_pages: N_("A dead end shares with all N pages, itself among them."),
        },
        hints=[
            N_(
                "Start from the lesson's `update_ranks`. What should happen when `targets` is "
                "empty?"
            ),
            N_("Treat a page with no targets as if its targets were all the pages."),
        ],
    ),
    "5.4.4": Concept(
        "c",
        responses={
            "a": N_("That page is important, but it splits its rank 100 ways: 0.10 / 100 = 0.001."),
            "b": N_("Three links, but each carries only 0.001 / 1, which makes 0.003."),
            "c": N_(
                "It carries 0.02 / 2 = 0.01, against 0.001 and 0.003. A link is worth its page's "
                "rank divided by that page's out-links."
            ),
        },
        hints=[N_("Work out the sum of PR/C for each offer.")],
    ),
    "5.4.5": Concept(
        "a",
        responses={
            "a": N_(
                "Each iteration multiplies what is left of the starting values by d, so they fade "
                "away. Only the number of iterations differs."
            ),
            "b": N_("At first, yes. But follow the sum in the explorer: it falls to 1."),
            "c": N_("Try both starts in the explorer, with the iteration slider at its far end."),
        },
        hints=[N_("Switch “start at” in the explorer, first at iteration 1 and then at 60.")],
    ),
    "5.4.6": ByHand(
        lambda: PageRank([("A", "B"), ("B", "C")], d=0.85, start=1).explain("A"),
        N_("No page links to A, but it gets a third of the dead end's rank."),
        mistakes={
            0.05: N_("That lets C's rank leak. Spread it over all three pages."),
            0.05 + 1 / 3: N_("The dead end's share is multiplied by d too."),
            0.05 + 0.85 / 2: N_("A dead end shares with all N pages, itself among them."),
        },
        hints=[N_("C is a dead end. Treat it as if it linked to A, B and C.")],
    ),
    "5.4.7": ByHand(
        _explain_converged_rank,
        N_(
            "A has no in-links and d is nearly 1, yet it keeps a third of the rank: the dead end B "
            "makes the reader jump."
        ),
        mistakes={
            0.005: N_(
                "That is the jump term alone. B is a dead end, and spreads half its rank to A."
            ),
            0: N_("No page links to A, but B is a dead end, and spreads half its rank to A."),
            0.5: N_("That is A after one iteration from 1. The settled PR(B) is 1 − PR(A)."),
            1.99 / 2.99: N_("That is PR(B). The question asks for A."),
        },
        hints=[
            N_("Write the formula for PR(A), with the term for the dead end B."),
            N_("PR(A) = 0.01/2 + 0.99 × PR(B)/2. Put 1 − PR(A) for PR(B), and solve."),
        ],
        rounding="final",
    ),
}
