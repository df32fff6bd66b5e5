"""The choice between the pages and the tables at a path, and arguments that cannot apply."""

import re

import pytest

from nlpcourse import datasets
from tests.support.user_files import make_workbook, read_labelled_rows


def test_a_table_is_preferred_to_its_documentation(zip_writer, capsys):
    documentation = {"README.txt": "a", "LICENSE": "b", "dataset-metadata.json": "{}"}
    path = zip_writer({**documentation, "reviews.csv": "Review,label\nGreat,pos"})
    assert read_labelled_rows(path) == [["Great", "pos"]]
    read_notice, skip_notice = capsys.readouterr().out.splitlines()
    assert re.search(r"\b1 .*reviews\.csv.*text='Review', label='label'", read_notice)
    assert re.search(r"\b3 .*: LICENSE, README\.txt, dataset-metadata\.json$", skip_notice)
    assert datasets.read_lines(path) == ["Great"]


def test_several_tables_are_concatenated_only_with_a_column_argument(tree_writer):
    directory = tree_writer({"a.csv": "text\none", "b.csv": "text\ntwo"})
    with pytest.raises(ValueError, match=r"2 tables.*text="):
        datasets.read_lines(directory)
    assert datasets.read_lines(directory, text="text") == ["one", "two"]


def test_if_no_table_is_readable_the_error_is_that_of_the_largest(zip_writer):
    files = {"sample_submission.csv": "id,label\n1,0", "train.csv": "text,label\nhello there,NaN"}
    with pytest.raises(ValueError, match=r"train\.csv'.*'NaN'.*'label'"):
        read_labelled_rows(zip_writer(files), text="text")


@pytest.mark.parametrize(
    ("files", "pattern"),
    [({"a.png": ""}, r"path=.*\.md"), ({"a.txt": "PK\0\0"}, r"a\.txt'.*UTF-8")],
)
def test_a_directory_with_no_readable_page_raises(tree_writer, files, pattern):
    with pytest.raises(ValueError, match=pattern):
        datasets.read_documents(tree_writer(files))


@pytest.mark.parametrize(
    ("files", "options", "pattern"),
    [
        ({"a.csv": "text\na"}, {"sheet": "one"}, "sheet='one'"),
        ({"a.csv": "text\na"}, {"id": "key"}, "'key'"),
        ({"a.md": "a"}, {"text": "body"}, "no table.*text='body'"),
        ({"a.md": "a", "b.md": "b"}, {"id": "key"}, "no table.*id='key'"),
        ({"a.xlsx": make_workbook(one=[["text"], ["a"]])}, {"encoding": "gbk"}, "encoding='gbk'"),
        ({"a.xlsx": make_workbook(one=[["text"], ["a"]])}, {"sheet": "two"}, "sheet='two'.*'one'"),
    ],
)
@pytest.mark.parametrize(
    "read_path", [datasets.read_documents, datasets.read_collection, datasets.read_text]
)
def test_an_argument_that_cannot_apply_is_rejected(tree_writer, read_path, files, options, pattern):
    directory = tree_writer(files)
    path = directory / next(iter(files)) if len(files) == 1 else directory
    with pytest.raises(ValueError, match=pattern):
        read_path(path, **options)
