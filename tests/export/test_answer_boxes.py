"""The site's answer boxes and practice widget, opened from disk."""

import json
import re

import pytest
from nbformat.v4 import new_code_cell, new_output
from playwright.sync_api import expect

from nlpcourse import practice
from nlpcourse.exercises import EXERCISES
from nlpcourse.export import ExportReport, build_decks, build_site, practice_bank, write_files
from tests.support.exported_pages import write_notebook
from tools.lab import open_window

pytestmark = pytest.mark.browser

SEED_COUNT = 2
STORAGE_KEY = "nlpcourse-progress-v1"
NUMBER_EXERCISE, CONCEPT_EXERCISE = "6.1.2", "2.1.4"
DISABLE_STORAGE_SCRIPT = """if (location.search) Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Denied", "SecurityError") } })"""


def make_exercise_cell(number):
    return new_code_cell(f'answer = ...\ncheck("{number}", answer)', execution_count=1)


def make_practice_cell(source):
    widget = practice.deal()
    output = new_output("display_data", {"text/html": widget.still()})
    widget.close()
    return new_code_cell(source, outputs=[output], execution_count=1)


@pytest.fixture(scope="module")
def site_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("练习 site")
    write_notebook(
        directory / "lesson.ipynb",
        make_exercise_cell(NUMBER_EXERCISE),
        "Which order?\n\n- **a.** first\n- **b.** $n - 1$\n- **c.** last",
        make_exercise_cell(CONCEPT_EXERCISE),
        "- A list\n- that has\n- no options",
        make_exercise_cell("0.1.4"),
        make_exercise_cell("6.1.4"),
    )
    write_notebook(
        directory / "practice.ipynb",
        make_practice_cell('practice.deal("df", seed=2, df="occurrences")'),
        make_practice_cell("practice.deal(my_topics)"),
    )
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(practice_bank, "CALCULATION_SEED_COUNT", SEED_COUNT)
        files = build_site(sorted(directory.glob("*.ipynb")), ExportReport())
    write_files(files, directory)
    return directory


@pytest.fixture(scope="module")
def window():
    with open_window(viewport={"width": 390, "height": 800}, has_touch=True) as page:
        page.add_init_script(DISABLE_STORAGE_SCRIPT)
        page.on("dialog", lambda dialog: dialog.accept())
        yield page


@pytest.fixture
def tab(window):
    """The window, whose progress is cleared after the test. A script error fails the test."""
    errors = []

    def record_error(error):
        errors.append(error)

    window.on("pageerror", record_error)
    yield window
    window.evaluate("location.search || localStorage.clear()")
    window.remove_listener("pageerror", record_error)
    assert errors == []


@pytest.fixture
def page(tab, site_directory):
    tab.goto((site_directory / "lesson.html").as_uri())
    return tab


@pytest.fixture
def widget(tab, site_directory):
    tab.goto((site_directory / "practice.html").as_uri())
    return tab.locator("[data-practice]")


def submit_answer(container, answer):
    container.locator("input").fill(str(answer))
    container.locator("input").press("Enter")


def expect_outcome(container, outcome):
    expect(container.locator("[data-outcome]")).to_have_attribute("data-outcome", outcome)


def get_problem(widget):
    """Return the problem that `widget` shows, generated again from its displayed call."""
    expect(widget.locator("[aria-busy]")).to_have_count(0)
    call = widget.locator(".practice-statement > div > span").inner_text()
    kind, seed, convention, value = re.search(
        r'"(.+?)", seed=(\d+)(?:, (\w+)="(\w+)")?', call
    ).groups()
    return practice.problem(kind, int(seed), **({convention: value} if convention else {}))


def list_scores(widget):
    badges = widget.locator(".practice-scores span").all_inner_texts()
    return [re.findall(r"[\d.]+", badge) for badge in badges]


def click_button(container, name):
    container.get_by_role("button", name=name).tap()


def test_answer_is_diagnosed_then_restored_until_progress_is_cleared(page):
    box = page.locator("[data-answer-box]").first
    submit_answer(box, "４１")
    expect_outcome(box, "incorrect")
    expect(box).to_contain_text(EXERCISES[NUMBER_EXERCISE].mistakes[41])
    submit_answer(box, "25")
    page.reload()
    expect_outcome(box, "correct")
    expect(box.locator("input")).to_have_value("25")
    click_button(page, "Clear progress")
    expect(box.locator("input")).to_have_value("")
    expect(page.locator("[data-outcome]")).to_have_count(0)
    assert page.evaluate("key => localStorage.getItem(key)", STORAGE_KEY) is None


def test_concept_options_become_buttons_and_other_lists_stay(page):
    _, box, letters_box = page.locator("[data-answer-box]").all()  # a pattern has no key
    buttons = box.get_by_role("button")
    expect(buttons.nth(1).locator("math")).to_have_count(1)
    for index, outcome in enumerate(["incorrect", "correct"]):
        assert buttons.nth(index).bounding_box()["height"] >= 44
        buttons.nth(index).tap()
        expect_outcome(box, outcome)
    page.reload()
    expect(box.locator("[aria-pressed=true]")).to_contain_text("b.")
    expect(letters_box.get_by_role("button")).to_have_text(["a", "b", "c"])
    expect(page.locator(".jp-RenderedMarkdown li")).to_have_count(3)


@pytest.mark.parametrize("stored_text", ["{", '{"answer/6.1.2": 3}'])
def test_invalid_stored_progress_is_ignored(page, stored_text):
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [STORAGE_KEY, stored_text])
    page.reload()
    box = page.locator("[data-answer-box]").first
    submit_answer(box, "25")
    page.reload()
    expect_outcome(box, "correct")


def test_practice_works_without_storage(widget):
    saved_status = widget.locator(".answer-progress span").inner_text()
    widget.page.goto(f"{widget.page.url}?no-storage")
    submit_answer(widget, get_problem(widget).answer)
    assert list_scores(widget) == [["5.2", "25", "1", "1"]]
    expect(widget.locator(".answer-progress span")).not_to_have_text(saved_status)


def test_widget_follows_its_call_and_its_convention_menu(widget):
    expect(widget).to_have_count(1)  # the cell with a variable argument keeps its still
    assert get_problem(widget).call == practice.problem("df", 2, df="occurrences").call
    widget.locator("[name=df]").select_option("documents")
    assert get_problem(widget).call == practice.problem("df", 2).call
    submit_answer(widget, 3)
    expect_outcome(widget, "correct")


def test_only_first_attempts_are_scored_and_state_survives_a_reload(widget):
    for answer in ("<b>", "", "99", get_problem(widget).answer):
        submit_answer(widget, answer)
    expect_outcome(widget, "correct")
    widget.locator("[name=topic]").select_option(label="5.4 PageRank")
    widget.locator("[name=question_type]").select_option("concepts")
    problem = get_problem(widget)
    widget.locator(".answer-options button").nth("abcd".index(problem.answer)).tap()
    expect_outcome(widget, "correct")
    click_button(widget, "Next")
    next_problem = get_problem(widget)
    assert next_problem.kind is not problem.kind
    click_button(widget, "Show solution")
    widget.page.reload()
    assert get_problem(widget).call == next_problem.call
    assert list_scores(widget) == [["5.2", "25", "0", "1"], ["5.4", "1", "2"]]
    click_button(widget, "Clear progress")
    assert list_scores(widget) == []


def test_bank_loads_on_demand_and_a_missing_script_is_reported(widget, site_directory):
    script_path = site_directory / "nlpcourse-assets/practice/df.occurrences.js"
    script = script_path.read_bytes()
    script_path.unlink()
    click_button(widget, "Next")
    expect(widget.locator(".answer-feedback")).not_to_be_empty()
    assert get_problem(widget).seed == 2
    script_path.write_bytes(script)
    click_button(widget, "Next")
    assert get_problem(widget).seed == 1
    expect(widget.locator(".answer-feedback")).to_be_empty()


def test_bank_has_every_kind_and_convention(site_directory):
    seeds = {}
    for path in site_directory.glob("*/practice/*.js"):
        variant, problems = json.loads(f"[{path.read_text().partition('(')[2].rstrip()[:-2]}]")
        seeds[variant] = [problem["seed"] for problem in problems]
    assert {name.partition(".")[0] for name in seeds} == {*practice.KINDS, *practice.CONCEPTS}
    assert seeds["bm25.occurrences"] == seeds["unknown-word.replace"] == [1, 2]


def test_bank_is_omitted_without_a_widget_and_decks_have_no_controls(site_directory):
    site_files = build_site([site_directory / "lesson.ipynb"], ExportReport())
    deck_files = build_decks(sorted(site_directory.glob("*.ipynb")), ExportReport())
    assert [name for name in site_files | deck_files if "/practice/" in name] == []
    assert b"data-answer-box" not in deck_files["lesson.html"]
    assert b"data-practice" not in deck_files["practice.html"]
