"""Labels from directory names or file names, in the layouts of public datasets."""

import pytest

from nlpcourse import datasets
from tests.support.user_files import read_labelled_rows


@pytest.mark.parametrize(
    ("negative_name", "positive_name"),
    [
        ("train/neg/0.txt", "test/pos/0.txt"),
        ("neg/train/0.txt", "pos/test/0.txt"),
        ("data/news-bydate-train/neg/0.txt", "data/news-bydate-test/pos/0.txt"),
        ("训练集/neg/0.txt", "测试集/pos/0.txt"),
        ("neg/10000", "pos/60000"),
        ("neg/old/0.txt", "pos/0.txt"),
        ("neg.txt", "pos.txt"),
    ],
)
def test_labels_come_from_the_level_that_names_classes(
    tree_writer, capsys, negative_name, positive_name
):
    directory = tree_writer({negative_name: "bad", positive_name: "good", "README.txt": "Hi"})
    assert sorted(read_labelled_rows(directory)) == [["bad", "neg"], ["good", "pos"]]
    skip_notice, label_notice = capsys.readouterr().out.splitlines()
    assert skip_notice.endswith(": README.txt")
    assert "['neg', 'pos']" in label_notice


def test_a_file_per_label_gives_a_text_per_line(tree_writer):
    directory = tree_writer({"French.txt": "un\n\ndeux\n", "German.txt": "eins"})
    expected = [["un", "french"], ["deux", "french"], ["eins", "german"]]
    assert read_labelled_rows(directory) == expected


def test_two_candidate_levels_need_the_label_argument(tree_writer, capsys):
    directory = tree_writer({"2025/ham/a.txt": "a", "2026/spam/b.txt": "b", "2026/urls.txt": "c"})
    with pytest.raises(ValueError, match=r"'2025', '2026'.*label=0.*'ham', 'spam'.*label=1"):
        read_labelled_rows(directory)
    assert read_labelled_rows(directory, label=1) == [["a", "ham"], ["b", "spam"]]
    assert "2026/urls.txt" in capsys.readouterr().out


def test_an_unsup_directory_is_not_a_class(zip_writer, capsys):
    names = ["train/pos/0.txt", "test/neg/0.txt", "train/unsup/0.txt", "train/urls_pos.txt"]
    path = zip_writer(dict(zip(names, "abcd", strict=True)))
    assert read_labelled_rows(path) == [["b", "neg"], ["a", "pos"]]
    assert "train/unsup/0.txt" in capsys.readouterr().out
    assert len(datasets.read_documents(path)) == 4


def test_split_directories_are_not_suggested_as_labels(zip_writer):
    with pytest.raises(ValueError, match="text=1, label=0") as error:
        read_labelled_rows(zip_writer({"train/pos.txt": "a", "test/neg.txt": "b"}))
    assert "'train'" not in str(error.value)


def test_files_named_for_splits_are_tables(tree_writer):
    files = {"cnews.train.txt": "体育\t校队赢了\n", "cnews.test.txt": "财经\t基金下跌\n"}
    directory = tree_writer(files)
    for options in ({}, {"label": 0}):
        with pytest.raises(ValueError, match="text=1, label=0"):
            read_labelled_rows(directory, **options)
    expected = [["基金下跌", "财经"], ["校队赢了", "体育"]]
    assert read_labelled_rows(directory, text=1, label=0) == expected


def test_tab_separated_txt_files_are_not_labelled_by_file_name(zip_writer):
    path = zip_writer({"amazon.txt": "Good case\t1\nBad plug\t0\n", "yelp.txt": "Tasty\t1\n"})
    with pytest.raises(ValueError, match="text=1, label=0"):
        read_labelled_rows(path)
    expected = [["Good case", "1"], ["Bad plug", "0"], ["Tasty", "1"]]
    assert read_labelled_rows(path, text=0, label=1) == expected


def test_one_tab_does_not_make_a_file_a_table(zip_writer):
    path = zip_writer({"en.txt": "a\tb\nc", "fr.txt": "d"})
    assert read_labelled_rows(path) == [["a\tb", "en"], ["c", "en"], ["d", "fr"]]
