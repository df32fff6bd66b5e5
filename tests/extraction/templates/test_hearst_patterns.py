import pytest

from nlpcourse.extraction import hearst


@pytest.mark.parametrize(
    ("text", "expected_members"),
    [
        ("We grow crops such as wheat, rice, and corn in the south.", ["wheat", "rice", "corn"]),
        ("Such crops as wheat need rain.", []),
        ("We sell such crops as wheat and rice.", ["wheat", "rice"]),
        ("We sell wheat, rice and other crops.", ["wheat", "rice"]),
        ("Some crops, especially Indian Corn, failed.", ["Indian Corn"]),
        ("All crops, including\nthe wheat, failed.", ["wheat"]),
        ("Crops such as wheat, rice, etc. need rain.", ["wheat", "rice"]),
        ("We grow crops such as wheat, rice, corn.", ["wheat", "rice", "corn"]),
        ("Crops such as wheat, sadly, failed here.", ["wheat"]),
    ],
)
def test_hearst_extracts_hyponyms(text, expected_members):
    relations = hearst([text])
    assert relations.member.tolist() == expected_members
    assert set(relations.kind) <= {"crops"}
