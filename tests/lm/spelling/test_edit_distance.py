import pytest
from symspellpy.editdistance import DamerauOsa

from nlpcourse.lm import align, edit_distance
from tests.support.ngram_corpora import generate_words


def test_distance_matches_symspellpy_and_the_edits_reconstruct_both_words():
    pairs = [("", "ab"), *zip(generate_words(0, 200), generate_words(1, 200), strict=True)]
    for intended, typed in pairs:
        expected = DamerauOsa().distance(intended, typed, 20)
        alignment = align(intended, typed)
        assert alignment.distance == edit_distance(intended, typed) == expected
        assert sum(edit.kind != "match" for edit in alignment.edits) == expected
        assert "".join(edit.intended for edit in alignment.edits) == intended
        assert "".join(edit.typed for edit in alignment.edits) == typed


@pytest.mark.usefixtures("pseudo_locale")
@pytest.mark.parametrize(
    ("typed", "expected_kinds"),
    [
        ("cat", []),
        ("ct", ["delete"]),
        ("cart", ["insert"]),
        ("cut", ["substitute"]),
        ("cta", ["swap"]),
    ],
)
def test_edit_kinds_are_independent_of_the_locale(typed, expected_kinds):
    alignment = align("cat", typed)
    assert [edit.kind for edit in alignment.edits if edit.kind != "match"] == expected_kinds
    assert repr(alignment).startswith("⟦")
