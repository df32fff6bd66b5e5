"""The last code cell of each lesson, which opens an explorer on the student's own files."""

import pytest

from nlpcourse import datasets
from nlpcourse.core.paths import DATA_DIRECTORY
from nlpcourse.course.curriculum import LESSONS
from nlpcourse.ui import Explorer
from tests.support.lesson_namespace import read_cell_sources

# 7.1 builds on the student's own functions, and 7.2 has no data.
LESSON_NUMBERS = [number for number, lesson in LESSONS.items() if lesson.chapter != "7"]
FILE_NAME_BY_READER = {
    "read_labelled": "messages.xlsx",
    "read_links": "links.csv",
    "read_tagged": "adverts.txt",
}
PAGES_DIRECTORY_NAME = "pages"  # the input of every other reader


@pytest.fixture(scope="module")
def data_directory(tmp_path_factory):
    """A directory of Chinese and English files, in the encodings that Windows programs write."""
    directory = tmp_path_factory.mktemp("我的 文件")
    lines_by_page = {
        "cats.md": datasets.speech("2016-Obama-1")[:30],
        "pets/tom.txt": datasets.load("prose-zh").text[:60],
    }
    for name, lines in lines_by_page.items():
        path = directory / PAGES_DIRECTORY_NAME / name
        path.parent.mkdir(exist_ok=True, parents=True)
        path.write_bytes("\r\n".join(["cat", *lines]).encode("utf-16"))
    datasets.load("messages")[::4].to_excel(directory / "messages.xlsx")
    (directory / "links.csv").write_bytes(b"From;To\r\nA;B\r\nB;C\r\nC;A\r\nD;A\r\n")
    adverts = (DATA_DIRECTORY / "products.txt").read_text(encoding="utf-8")
    (directory / "adverts.txt").write_text(adverts, encoding="utf-8-sig")
    return directory


@pytest.mark.parametrize("lesson_number", LESSON_NUMBERS)
@pytest.mark.slow
def test_last_cell_displays_an_explorer_after_only_the_first_cell(data_directory, lesson_number):
    first_cell, *_, last_cell = read_cell_sources(lesson_number, "code")
    file_names = (name for reader, name in FILE_NAME_BY_READER.items() if reader in last_cell)
    path = data_directory / next(file_names, PAGES_DIRECTORY_NAME)
    source = f"{first_cell}\n{last_cell}".replace('path = r""', f'path = r"{path}"')
    displayed_objects = []
    exec(source, {"display": displayed_objects.append})
    (explorer,) = displayed_objects
    assert isinstance(explorer, Explorer)
    assert explorer.error is None
