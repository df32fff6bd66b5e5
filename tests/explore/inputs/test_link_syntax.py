"""Parsing and formatting the text of the link editor."""

import pytest

from nlpcourse import datasets
from nlpcourse.explore.inputs.link_syntax import format_links, parse_links
from nlpcourse.retrieval import LinkGraph
from nlpcourse.ui import BadInputError


@pytest.mark.parametrize(
    ("line", "character"),
    [
        ("B-C", "-"),
        ("B - C", "-"),
        ("B－C", "－"),
        ("B——C", "—"),
        ("home–news", "–"),
        ("A -> B-C", "-"),
        ("A。", "。"),
        ("C -> home。", "。"),
        ("C -> home.", "."),
        ("C -> A！", "！"),
        ("B：C", "："),
        ("B ⇒ C", "⇒"),
        ("B←C", "←"),
        ("B <-> C", "<"),
        ("B＞C", "＞"),
        ("A -> B/C", "/"),
        ("猫—狗", "—"),
    ],
)
def test_error_quotes_the_invalid_character_and_its_line(line, character):
    with pytest.raises(BadInputError) as error:
        parse_links(f"A -> B, home\n{line}")
    assert str(error.value).startswith(f"“{character}” (")
    assert line in str(error.value)


@pytest.mark.parametrize("text", ["A－＞B，C", "A → B、C", "A——》B；A –> C"])
def test_full_width_arrows_and_commas_are_parsed(text):
    assert parse_links(text).links() == [("A", "B"), ("A", "C")]


@pytest.mark.parametrize("name", ["essay-shop", "e-mail", "index.html", "C++", "1.2", "《红楼梦》"])
@pytest.mark.parametrize("template", ["C -> {}", "{} -> C", "A -> C\n{}"])
def test_name_with_punctuation_is_one_page(name, template):
    assert name in parse_links(template.format(name)).pages


def test_ambiguous_name_is_accepted_if_it_is_a_source():
    assert list(parse_links("B -> C, B-C\nB-C ->").pages) == ["B", "B-C", "C"]


@pytest.mark.parametrize(
    "links", [datasets.load("web").links, [("A", "B"), ("B", "A-B"), ("A", "B.")]]
)
def test_formatted_graph_round_trips(links):
    text = format_links(LinkGraph(links))
    assert set(parse_links(text).links()) == set(links)


def test_reserved_character_is_formatted_as_underscore():
    text = format_links(LinkGraph([("好。", "A")]))
    assert parse_links(text).links() == [("好_", "A")]


@pytest.mark.parametrize("page", ["a_b", "a->b"])
def test_page_name_that_cannot_round_trip_is_rejected(page):
    with pytest.raises(ValueError, match=repr(page)):
        format_links(LinkGraph([("a b", page)]))


@pytest.mark.parametrize(
    "text",
    [
        "A -> B, C\nB -> C",
        "A→B,C; B => C",
        "A → B, A → C, B → C",
        "Ａ－＞Ｂ，Ｃ\r\n\r\nB —》 C",
        "A->B->C\nA-->C",
    ],
)
def test_arrow_and_separator_formats(text):
    graph = parse_links(text)
    assert graph.links() == [("A", "B"), ("A", "C"), ("B", "C")]
    assert parse_links(format_links(graph)).links() == graph.links()


@pytest.mark.parametrize(
    "text", ["A B", "my page -> B", "A → B, C  B → C", "-> B", "A <- B", "A <-> B", "A>B", " "]
)
def test_ambiguous_line_is_rejected(text):
    with pytest.raises(BadInputError, match="A -> B, C"):
        parse_links(text)


def test_names_that_format_alike_are_rejected():
    with pytest.raises(ValueError, match="Rename"):
        format_links(LinkGraph([("a b", "a_b")]))
