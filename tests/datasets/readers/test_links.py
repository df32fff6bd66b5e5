"""Links between pages, and edge lists."""

import pytest

from nlpcourse import datasets


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("[x](b.md)", "notes/b.md"),
        ("[x](./B.MD?x=1#top)", "notes/b.md"),
        ("[x](b)", "notes/b.md"),
        ("[x](b.html)", "notes/b.md"),
        ("[x][1]\n\n[1]: /notes/b.md", "notes/b.md"),
        ("[x](../)", "index.html"),
        ("[x](../我的%20猫.txt)", "我的 猫.txt"),
        ('<nav><a href="..\\index.html">x</a></nav>', "index.html"),
        ("[[B#part|see]]", "notes/b.md"),
        ("[[我的 猫]]", "我的 猫.txt"),
        ("[x](#top) [y](a.md)", None),
        ("[x](https://example.org/index.html) [y](//notes/b.md) [z](mailto:b)", None),
        ("[x](missing.md) ![y](b.md) `[z](b.md) [[b]]`", None),
    ],
)
def test_a_link_resolves_to_its_target_page(tree_writer, link, target):
    other_names = ["notes/b.md", "b.md", "README.md", "index.html", "我的 猫.txt"]
    directory = tree_writer({"notes/a.md": link, **dict.fromkeys(other_names, "")})
    assert datasets.read_links(directory) == ([("notes/a.md", target)] if target else [])


def test_links_are_relative_to_a_base_element(tree_writer):
    page = '<base href="../"><a href="b.html">b</a>'
    directory = tree_writer({"x/a.html": page, "x/b.html": "", "b.html": ""})
    assert datasets.read_links(directory) == [("x/a.html", "b.html")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("edges.txt", "1 2 \n2  3 \n"),
        ("snap.txt", "# Directed graph\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n"),
        ("a.csv", "1,2\n2,3"),
    ],
)
def test_an_edge_list_needs_no_header(file_writer, name, content):
    assert datasets.read_links(file_writer(name, content)) == [("1", "2"), ("2", "3")]


@pytest.mark.parametrize(
    "files",
    [
        {"a.csv": "source,target\n1,2\n2,3", "paper.txt": "About the graph"},
        {"edges.txt": "1 2\n2 3", "README.md": "About the graph"},
    ],
)
def test_an_edge_list_is_preferred_to_its_documentation(tree_writer, files):
    assert datasets.read_links(tree_writer(files)) == [("1", "2"), ("2", "3")]


def test_an_edge_list_may_have_arrows(zip_writer):
    path = zip_writer({"a.txt": "A -> B\nB -> A\n"})
    assert datasets.read_links(path) == [("A", "B"), ("B", "A")]


def test_an_edge_list_that_may_have_a_header_is_rejected(file_writer):
    assert len(datasets.read_links(file_writer("a.txt", "A B\nB C\nC A"))) == 3
    with pytest.raises(ValueError, match=r"source='loser', target='winner'.*source=0, target=1"):
        datasets.read_links(file_writer("a.txt", "loser winner\nA B\nB C"))


def test_link_columns_are_selected_by_heading_or_by_index(file_writer):
    assert datasets.read_links(file_writer("a.csv", "To,From\nB,NA\n")) == [("NA", "B")]
    assert datasets.read_links(file_writer("a.txt", "A\tB\n"), source=0, target=1) == [("A", "B")]
