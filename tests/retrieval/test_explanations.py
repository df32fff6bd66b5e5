"""Every explanation has a translated title, and step keys that are the same in any language."""

import pytest

from nlpcourse.retrieval import Index, JudgedRanking, PageRank, TfIdf, paired_test
from nlpcourse.retrieval.worked_examples import explain_df, explain_idf, explain_tf
from tests.support.pseudo_locale import PREFIX

INDEX = Index(["cat cat dog", "dog", "fish"])
RANKING = JudgedRanking(["a", "b"], {"b"})


@pytest.mark.parametrize(
    ("explain", "expected_keys"),
    [
        (
            lambda: INDEX.explain("cat dog", 1),
            ["length_factor", "term_score", "idf", "term_score", "bm25"],
        ),
        (lambda: INDEX.explain_boolean("NOT cat", 1), ["subquery", "subquery"]),
        (
            lambda: TfIdf(INDEX).explain("cat", 0),
            ["idf", "dot_product", "query_norm", "document_norm", "cosine"],
        ),
        (lambda: explain_tf(INDEX, "cat"), ["tf", "tf", "tf"]),
        (lambda: explain_df(INDEX, "cat", "occurrences"), ["df"]),
        (lambda: explain_idf(INDEX, "cat", idf="classic"), ["df", "idf"]),
        (RANKING.explain_ap, ["ap"]),
        (RANKING.explain_ndcg, ["dcg", "ideal_dcg", "ndcg"]),
        (paired_test([0, 0], [1, 2]).explain, ["difference", "p"]),
        (lambda: PageRank([("A", "B")], jump_to=["A"]).explain("B"), ["pagerank"]),
    ],
)
def test_step_keys_and_values_are_independent_of_locale(request, explain, expected_keys):
    english = explain()
    request.getfixturevalue("pseudo_locale")
    translated = explain()
    assert translated.title.startswith(PREFIX)
    for working in (english, translated):
        assert [step.key for step in working.steps] == expected_keys
    assert [step.value for step in translated.steps] == [step.value for step in english.steps]
