"""The links, linked files and attachments of exported notebooks."""

from base64 import b64encode

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from tests.support.exported_pages import list_urls, parse_page, write_notebook


def test_notebooks_with_reserved_names_are_renamed(exporter, source_directory, output_directory):
    names = ["index", "Glossary", "formulas", "index-notebook", "第 1 讲 #2"]
    for name in names:
        write_notebook(source_directory / f"{name}.ipynb", f"# Own {name}")
    links = " ".join(f"[x](<./{name.replace('#', '%23')}.ipynb>)" for name in names)
    assert exporter(f"{links} [x](glossary.md)").exit_code == 0
    urls = list_urls(output_directory / "custom.html")
    titles = [parse_page(output_directory / url).select_one("h1").text for url in urls]
    assert [title.rstrip("¶") for title in titles[:-1]] == [f"Own {name}" for name in names]
    assert titles[-1].startswith("Glossary")
    assert "Own index" in parse_page(output_directory / "index.html").text
    assert ".ipynb" not in parse_page(output_directory / "glossary.html").html


@pytest.mark.parametrize("kind", ["site", "slides"])
def test_linked_files_are_copied(exporter, source_directory, output_directory, kind):
    names = ["handout.pdf", "图片/树 1.png", "photo.jpg", "notes.md", "data.csv"]
    (source_directory / "图片").mkdir()
    for name in [*names, "unlinked.txt"]:
        (source_directory / name).write_text(name, encoding="utf-8")
    file_link = new_output("display_data", {"text/html": "<a href='./data.csv'>data</a>"})
    result = exporter(
        '[a](handout.pdf#page=2) ![b](<图片/树 1.png>) <img src="photo.jpg"> [c](notes.md)',
        new_code_cell("FileLink('data.csv')", outputs=[file_link]),
        "[d](https://example.org/a.ipynb) [e](mailto:a@example.org)",
        kind=kind,
    )
    assert result.stderr == ""
    assert list_urls(output_directory / "custom.html") == [
        "handout.pdf#page=2",
        *names[1:],
        "https://example.org/a.ipynb",
        "mailto:a@example.org",
    ]
    assert [(output_directory / name).read_text(encoding="utf-8") for name in names] == names
    assert not (output_directory / "unlinked.txt").exists()


def test_unresolved_links_are_reported(exporter, source_directory, output_directory):
    (source_directory.parent / "outside.txt").touch()
    (source_directory / ".hidden").touch()
    urls = ["absent.pdf", "absent.ipynb", "../outside.txt", ".hidden", "attachment:absent.png"]
    warnings = exporter(" ".join(f"![x]({url})" for url in urls)).stderr.splitlines()
    for url, warning in zip(urls, warnings, strict=True):
        assert "custom.ipynb" in warning
        assert url in warning
    assert not (output_directory / ".hidden").exists()


def test_attachment_with_a_chinese_name_is_embedded(exporter, output_directory):
    content = b64encode(b"picture").decode()
    source = "![x](attachment:截图.png) <img src='attachment:截图.png'>"
    exporter(new_markdown_cell(source, attachments={"截图.png": {"image/png": content}}))
    assert list_urls(output_directory / "custom.html") == [f"data:image/png;base64,{content}"] * 2
