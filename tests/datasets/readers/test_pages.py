"""The title and the text of HTML, Markdown and plain-text pages."""

import pytest

from nlpcourse import datasets


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.md", "# Cats\n\nA *grey* [cat](x.md) &amp; `a<b`", "Cats\n\nA grey cat & a<b"),
        ("a.md", '---\ntitle: "Cats"\ntags: x\n---\nGrey', "Cats\nGrey"),
        ("a.HTM", "<title>Cats</title><p>a<b>b</b></p><p>c<br>d", "Cats\nab\n\nc\nd"),
        ("a.html", "<style>p{}</style><script>x()</script><nav>Menu</nav><!-- no -->Grey", "Grey"),
        ("a.html", "<title>Site</title><p>Advert<main><h1>Cats</h1>Grey</main>", "Cats\n\nGrey"),
        ("a.html", "<table><tr><td>a<td>b</table>", "a b"),
        ("a.html", "<table><caption>a</caption><td><li>b</li>c</table>", "a\n\n  b c"),
        ("a.html", "<main hidden>old</main><main></main>new<div><footer>Site", "new"),
        ("a.html", "<h1>Cats</h1><main>Grey</main>", "Cats\nGrey"),
        ("a.md", "A <title>, <s>, <UNK>, a<b c>d <b>e</b>", "A <title>, <s>, <UNK>, a<b c>d e"),
        ("a.md", "<script>x()</script>\n\n[[b|Grey]] `[[1]]`", "Grey [[1]]"),
        ("a.md", "+++\ntitle = 'Cats'\n+++ \n# Cats\nGrey", "Cats\n\nGrey"),
        ("a.md", "---\nNote: a\n\nb c\n\n---\nd", "Note: a\n\nb c\n\nd"),
        ("a.txt", '<meta charset="gbk"> 图书馆', '<meta charset="gbk"> 图书馆'),
        ("a.html", "", ""),
        ("a.txt", "<b>*as typed*</b>", "<b>*as typed*</b>"),
    ],
)
def test_a_page_becomes_its_title_and_its_text(tree_writer, name, content, expected):
    assert datasets.read_documents(tree_writer({name: content})).to_dict() == {name: expected}


def test_a_page_with_no_title_gets_its_file_name(tree_writer):
    pages = {"红烧肉.txt": "Pork", "Plants.md": "Green\n# Sources", "a.md": "# Cats"}
    expected = ["Plants\nGreen\n\nSources", "Cats", "红烧肉\nPork"]
    assert datasets.read_collection(tree_writer(pages)).documents.tolist() == expected


def test_text_after_a_deeply_nested_list_is_kept(tree_writer):
    nested_list = "".join(f"{'  ' * depth}- item\n" for depth in range(15))
    documents = datasets.read_documents(tree_writer({"a.md": f"{nested_list}\nThe end"}))
    assert documents["a.md"].endswith("The end")


@pytest.mark.parametrize("markup", ["<!-- todo", '<div class="x>', "<script>"])
def test_unclosed_html_does_not_hide_later_markdown(file_writer, markup):
    path = file_writer("a.md", f"# N\n\n{markup}\n\nMore text\n\nand more")
    assert " ".join(datasets.read_lines(path)) == f"N {markup} More text and more"
