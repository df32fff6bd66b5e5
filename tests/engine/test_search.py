"""The engine's ranking, query syntax and explanations."""

import pytest

from nlpcourse import datasets
from nlpcourse.engine import SearchEngine
from nlpcourse.explore.projects.link_weight import compute_precisions_by_weight
from nlpcourse.retrieval import Index, pagerank
from tests.support.pseudo_locale import PREFIX
from tests.support.web_engine import WEB, WEB_ENGINE


def test_weight_zero_gives_bm25_and_one_gives_pagerank():
    query = "library cat"
    bm25 = Index(WEB.documents, stem=True, stop_words=True).search(query, top=None).score
    ranks = pagerank(WEB.links, pages=WEB.pages)[bm25.index]
    assert WEB_ENGINE.search(query, 0, None).bm25.equals(bm25)
    assert WEB_ENGINE.search(query, 1, 5).index.tolist() == ranks.nlargest(5).index.tolist()


@pytest.mark.parametrize("query", ["last ferry", '"library cat" NOT food', "NOT cat", "饺子"])
def test_explain_matches_search_scores(query):
    scores = WEB_ENGINE.search(query, 0.3, None).score
    assert len(scores) == WEB_ENGINE.count(query) > 0
    explained_scores = [WEB_ENGINE.explain(query, page, 0.3).result for page in WEB.pages]
    assert explained_scores == scores.reindex(WEB.pages, fill_value=0).tolist()


@pytest.mark.usefixtures("pseudo_locale")
def test_explain_has_step_keys():
    keys = [step.key for step in WEB_ENGINE.explain("cat", "library", 0.3).steps]
    assert keys == ["length_factor", "idf", "term_score", "bm25", "importance", "score"]


def test_cached_query_follows_a_change_of_locale(request):
    engine = SearchEngine(["résumé", "resume"])
    english_results = engine.search("résumé")
    request.getfixturevalue("pseudo_locale")
    assert engine.search("résumé").equals(english_results)
    stem_match, literal_match = engine.read_query("résumé").matches
    assert stem_match.term == "resum"
    assert literal_match.term.startswith(PREFIX)


def test_only_capitalised_operators_are_boolean():
    actual_ids = WEB_ENGINE.search("cat NOT food", top=None).index
    assert set(actual_ids) == set(WEB_ENGINE.index.boolean("cat NOT food"))
    assert WEB_ENGINE.search("cat not food").equals(WEB_ENGINE.search("cat food"))
    assert WEB_ENGINE.search("cat AND not food").equals(WEB_ENGINE.search("cat AND food"))


def test_chinese_operators_apply_only_between_spaces_and_outside_prose():
    for chinese, english in {"非 cat": "NOT cat", "猫 与 饺子": "猫 AND 饺子"}.items():
        assert WEB_ENGINE.search(chinese).equals(WEB_ENGINE.search(english))
    assert WEB_ENGINE.count("Python 与 Java 的区别") == WEB_ENGINE.count("python")


def test_phrase_is_required_and_other_words_only_rank():
    results = WEB_ENGINE.search('why is the "last ferry" not cancelled zebra', top=None)
    assert sorted(results.index) == WEB_ENGINE.index.boolean('"last ferry"') != []
    assert "[Sundays]" in repr(WEB_ENGINE.snippets('"last ferry" sunday', ["ferry-times"]))


def test_link_weight_explorer_evaluates_engine_ranking():
    pages = ["学生用大火", "我们今天去大学看书", "cat"]
    collection = datasets.Collection(pages, {1: "大学", 2: 'NOT "cat'}, {1: {1: 1}, 2: {2: 1}})
    assert compute_precisions_by_weight(collection)[0].tolist() == [1, 1]
