"""PageRank, against known values, igraph and the lesson's solution."""

import random

import igraph
import numpy as np
import pytest

from nlpcourse import datasets
from nlpcourse.exercises.lessons.pagerank import spread_ranks
from nlpcourse.retrieval import LinkGraph, NotSettledError, PageRank, pagerank, pagerank_iterations
from tests.support.example_graph import WIKIPEDIA_LINKS


def test_single_link_gives_expected_ranks():
    assert pagerank([(0, 1)]).tolist() == pytest.approx([0.350877, 0.649123], abs=1e-6)


@pytest.mark.parametrize("start", [None, 1])
def test_ranks_match_wikipedia_figure_from_either_start(start):
    expected = dict.fromkeys("GHIJK", 0.016169)
    expected |= dict(zip("ABCE", [0.032781, 0.384401, 0.342910, 0.080886], strict=True))
    expected |= dict.fromkeys("DF", 0.039087)
    assert pagerank(WIKIPEDIA_LINKS, start=start).to_dict() == pytest.approx(expected, abs=1e-6)
    leaked_ranks = pagerank(WIKIPEDIA_LINKS, dangling="leak", start=start)
    assert leaked_ranks.sum() == pytest.approx(0.8433, abs=5e-5)


@pytest.mark.slow
def test_oscillation_at_d_one_raises_not_settled_error():
    with pytest.raises(NotSettledError, match="d=1"):
        pagerank(WIKIPEDIA_LINKS, d=1)
    assert pagerank(WIKIPEDIA_LINKS, d=0.999).sum() == pytest.approx(1)


def test_tolerance_is_independent_of_page_count():
    ranks = pagerank([(0, 1), (1, 2)], pages=range(2000))
    assert ranks[[1, 2]].tolist() == pytest.approx([0.000924, 0.001285], abs=5e-7)


def test_repeated_link_counts_once_and_self_link_counts():
    graph = LinkGraph([("A", "B"), ("A", "B"), ("A", "A")])
    assert graph.C.tolist() == [2, 0]
    assert pagerank(graph).tolist() == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize("seed", range(10))
def test_random_graphs_match_igraph_and_exercise_solution(seed):
    rng = random.Random(seed)
    pages, d = range(rng.randrange(2, 25)), rng.uniform(0.1, 0.95)
    links = list({(rng.choice(pages), rng.choice(pages)) for _ in range(30)})
    reference = igraph.Graph(len(pages), links, directed=True)
    np.testing.assert_allclose(
        pagerank(links, d, pages=pages), reference.pagerank(damping=d), rtol=0, atol=1e-9
    )
    np.testing.assert_allclose(
        pagerank(links, d, pages=pages, jump_to=[0, 1]),
        reference.personalized_pagerank(damping=d, reset_vertices=[0, 1]),
        rtol=0,
        atol=1e-9,
    )
    ranks = pagerank_iterations(links, d, iterations=3, pages=pages, start=1)
    out_links = {page: [target for source, target in links if source == page] for page in pages}
    expected = spread_ranks(out_links, ranks.loc[2].to_dict(), d)
    assert ranks.loc[3].to_dict() == pytest.approx(expected)
    assert PageRank(links, d, pages=pages, start=1).explain(0, 3).result == ranks.loc[3, 0]


def test_explain_substitutes_numbers_into_formula():
    working = PageRank([("A", "B"), ("A", "C")], dangling="leak", start=1).explain("B")
    assert "d·(PR(A)/C(A)) = (1 − 0.85)/3 + 0.85 × (1/2) = 0.475" in repr(working)


def test_adjacency_dict_is_equivalent_to_pairs():
    assert pagerank({"A": ["B"], "C": []}).equals(pagerank([("A", "B")], pages="ACB"))


def test_empty_graph_has_no_ranks():
    assert pagerank([]).empty


def test_d_changes_top_page_on_sample_web():
    web = datasets.load("web")
    top_pages = [pagerank(web.links, d, pages=web.pages).idxmax() for d in (0.85, 0.99)]
    assert top_pages == ["home", "puzzle-circle"]


@pytest.mark.full_size
def test_top_pages_of_wikispeedia():
    wikispeedia = datasets.load("wikispeedia")
    actual = pagerank(wikispeedia.links, pages=wikispeedia.pages).nlargest(3).to_dict()
    expected = {"United_States": 0.009561, "France": 0.006442, "Europe": 0.006349}
    assert actual == pytest.approx(expected, abs=5e-7)


@pytest.mark.full_size
@pytest.mark.parametrize("name", ["wikispeedia", "cacm"])
def test_benchmark_graphs_match_igraph(name):
    collection = datasets.load(name)
    page_indices = {page: index for index, page in enumerate(collection.pages)}
    edges = [(page_indices[source], page_indices[target]) for source, target in collection.links]
    expected = igraph.Graph(len(page_indices), edges, directed=True).pagerank()
    actual = pagerank(collection.links, pages=collection.pages)
    assert actual.tolist() == pytest.approx(expected, abs=1e-9)
