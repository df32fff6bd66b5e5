"""HITS, against the singular value decomposition."""

import numpy as np

from nlpcourse.retrieval import LinkGraph, hits
from tests.support.example_graph import WIKIPEDIA_LINKS


def test_disconnected_links_share_authority_equally():
    assert hits([(0, 1), (2, 3)]).authority.tolist() == [0, 0.5, 0, 0.5]


def test_authority_is_the_leading_right_singular_vector():
    singular_vector = np.abs(np.linalg.svd(LinkGraph(WIKIPEDIA_LINKS).out_links.toarray()).Vh[0])
    expected = singular_vector / singular_vector.sum()
    np.testing.assert_allclose(hits(WIKIPEDIA_LINKS).authority, expected, rtol=0, atol=1e-9)
