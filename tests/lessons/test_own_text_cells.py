"""Short and unusual files in the own-text cells that read a corpus."""

import pytest

from nlpcourse.text import words
from tests.support.lesson_namespace import read_cell_sources
from tests.support.short_texts import PARAGRAPH, SHORT_TEXTS
from tests.support.visible_text import get_visible_text


def run_own_text_cell(directory, lesson_number, text):
    """Run a lesson's imports and last cell on a file of `text`. Return the displayed explorer."""
    path = directory / "text.txt"
    path.write_text(text, encoding="utf-8")
    import_cell, *_, own_text_cell = read_cell_sources(lesson_number, "code")
    source = f"{import_cell}\n{own_text_cell}".replace('path = r""', f'path = r"{path}"')
    displayed_objects = []
    exec(source, {"display": displayed_objects.append})
    (explorer,) = displayed_objects
    return explorer


@pytest.mark.parametrize("text", SHORT_TEXTS.values(), ids=SHORT_TEXTS)
@pytest.mark.parametrize("lesson_number", ["0.1", "2.1", "3.1", "3.2", "3.3"])
@pytest.mark.slow
def test_own_text_cell_runs(tmp_path, lesson_number, text):
    assert get_visible_text(run_own_text_cell(tmp_path, lesson_number, text))


def test_zipf_cell_reads_a_word_list_and_one_paragraph(tmp_path):
    for text in ("\n".join(words(PARAGRAPH)), PARAGRAPH):
        assert get_visible_text(run_own_text_cell(tmp_path, "1.1", text))


def test_spelling_cell_reads_a_word_list_as_its_dictionary(tmp_path):
    explorer = run_own_text_cell(tmp_path, "2.3", SHORT_TEXTS["names"])
    assert "olivia" in get_visible_text(explorer.set(typed="olivai"))
