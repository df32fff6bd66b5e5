"""The engine, driven through the search box."""

from nlpcourse import explore
from nlpcourse.engine import SearchEngine
from tests.support.web_engine import WEB_ENGINE


def test_directory_is_indexed_and_suggestion_click_completes_query(tmp_path):
    (tmp_path / "a.md").write_text("# Apples\n\nPears and apples. [Next](b.html)")
    (tmp_path / "b.html").write_text("<h1>Bananas</h1><p>Pears, plums, figs, dates, limes, melons.")
    explorer = explore.search_engine(tmp_path, "pea")
    assert repr(explorer.views[1]).startswith("a.md")
    assert repr(explorer.set(weight=1).views[1]).startswith("b.html")
    suggestion_buttons = explorer.widget.children[1].children[1]
    suggestion_buttons.index = 0
    suggestion_buttons._handle_custom_msg({"event": "click"}, [])
    assert explorer.values["typed"] == "pears "
    assert "pears▶) OR figs" in str(explorer.set(typed="pears) OR figs").error)


def test_custom_attributes_are_escaped():
    engine = SearchEngine(["a cat"]).using(extract=lambda text: {"<i>": text.upper(), "no": None})
    assert "&lt;i&gt; <b>A CAT</b>" in explore.search_engine(engine, "cat").still()


def test_spelling_correction_can_be_turned_off():
    explorer = explore.search_engine(WEB_ENGINE, "parking")
    label_by_value = {value: label for label, value in explorer.controls["is_guessing"].options}
    assert "“packing”" in repr(explorer.views[0])
    assert label_by_value[False] in repr(explorer.views[0])
    status = repr(explorer.set(is_guessing=False).views[0])
    assert status.startswith("0 ")
    assert "“parking”" in status
    assert "packing" not in status


def test_pagination_reaches_every_result():
    explorer, displayed_ids = explore.search_engine(WEB_ENGINE, "library cat"), []
    for page in range(1, explorer.controls["page"].max + 1):
        lines = repr(explorer.set(page=page).views[1]).splitlines()
        displayed_ids += [line.split(":")[0] for line in lines]
    assert displayed_ids == WEB_ENGINE.search("library cat", 0.1, None).index.tolist()
    assert f"to {len(displayed_ids)}." in repr(explorer.views[0])
    assert explorer.set(typed="ferry").values["page"] == 1


def test_only_files_under_notebook_directory_are_linked(tmp_path, monkeypatch):
    directory = tmp_path / "my notes"
    directory.mkdir()
    (directory / "猫 #1.md").write_text("# Cats\n\nCats purr.", encoding="utf-8")

    def get_link_markup():
        file_links = explore.search_engine(directory, "purr").widget.children[1].children[2]
        return file_links.outputs[0]["data"]["text/html"]

    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "lesson.ipynb"))
    assert 'href="./my%20notes/%E7%8C%AB%20%231.md"' in get_link_markup()
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "elsewhere" / "lesson.ipynb"))
    assert "href" not in get_link_markup()
    assert "no links" in get_link_markup()
