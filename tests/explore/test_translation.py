"""The explorers of chapters 4 and 5 have the same control values and numbers in any language."""

import pytest

from nlpcourse import explore
from tests.support.judged_collections import SMALL_COLLECTION
from tests.support.pseudo_locale import PREFIX
from tests.support.translated_explorers import collect_states

TEXTS_BY_LABEL = {"spam": ["win cash", "win now", "free cash"], "ham": ["see you", "see cash"] * 4}
ARGUMENTS = {
    "bag": (),
    "bayes": (TEXTS_BY_LABEL,),
    "ngram_features": (TEXTS_BY_LABEL,),
    "regularisation": (TEXTS_BY_LABEL,),
    "threshold": (TEXTS_BY_LABEL,),
    "bm25": (SMALL_COLLECTION.documents, "dog kitten"),
    "bm25_tuning": (SMALL_COLLECTION,),
    "boolean": (SMALL_COLLECTION.documents,),
    "cutoff": (SMALL_COLLECTION,),
    "idf": (SMALL_COLLECTION.documents,),
    "means": (),
    "merge": (SMALL_COLLECTION.documents,),
    "near": (SMALL_COLLECTION.documents, "cat", "dog"),
    "pagerank": (),
    "surfer": (),
    "systems": (SMALL_COLLECTION,),
    "top_pages": ([("A", "B"), ("B", "C")],),
}


@pytest.mark.parametrize("name", ARGUMENTS)
@pytest.mark.slow
def test_pseudo_locale_changes_only_the_wording(name, request):
    build_explorer = getattr(explore, name)
    expected_states = collect_states(build_explorer(*ARGUMENTS[name]))
    request.getfixturevalue("pseudo_locale")
    explorer = build_explorer(*ARGUMENTS[name])
    assert explorer.title.startswith(PREFIX)
    assert collect_states(explorer) == expected_states
