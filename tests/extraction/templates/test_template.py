import re
from importlib import import_module

import pytest

from nlpcourse import datasets
from nlpcourse.extraction import PatternError, Priorities, Template, TemplateExtractor

PRICE = r"\$\d+(?:,\d{3})*(?:\.\d\d)?"
PAGE = "List $1,499.00. Our price: $1,299.00, shipping $15 or $15."


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("first", "$1,499.00"),
        ("last", "$15"),
        ("longest", "$1,499.00"),
        ("commonest", "$15"),
        ("smallest", "$15"),
        ("largest", "$1,499.00"),
        (lambda values: values[1], "$1,299.00"),
        ("all", ["$1,499.00", "$1,299.00", "$15", "$15"]),
    ],
)
def test_rule_selects_among_matches(rule, expected):
    assert Template(target=PRICE, choose=rule).extract(PAGE) == expected


def test_prefix_and_postfix_restrict_matches():
    price_template = Template("price: |cost: ", PRICE)
    assert price_template.extract(PAGE) == "$1,299.00"
    assert price_template.extract("Sold out") is None
    assert Template("", PRICE, " or| and").findall(PAGE) == ["$15"]
    assert Template("^PLACE:", ".*", ignore_case=True).extract("x\nPlace:  Hall \r\n") == "Hall"
    temperature_template = Template("气温", r"-?\d+", r"\p{Han}", choose="smallest")
    assert temperature_template.extract("气温2度 气温-3度") == "-3"


def test_priorities_use_first_matching_template_or_default():
    priorities = Priorities(
        Template("price: |cost: ", PRICE), Template(target=PRICE, choose="last"), default="ask"
    )
    assert [priorities.extract(text) for text in (PAGE, "$2 $3", "")] == ["$1,299.00", "$3", "ask"]
    records = TemplateExtractor({"price": priorities}).records([PAGE, ""])
    assert records == [{"price": "$1,299.00"}, {"price": "ask"}]


def test_offsets_are_correct_for_repeated_value_and_crlf():
    assert Template(target=r"\d", choose="last").chosen(iter(["5 7 5"])) == [[(4, 5)]]
    assert Template("^", r"\d+", "$").findall("\r\n\r\n1\r\n22\r\nx\r\n333") == ["1", "22", "333"]


def test_no_break_space_matches_space():
    for prefix, text in (("Time: ", "Time:\xa04"), ("Time:\xa0", "Time: 4")):
        assert Template(prefix, r"\d").extract(text) == "4"


def test_steps_are_selected_by_key_in_any_language(pseudo_locale):
    working = Template("a", r"\d", "b").explain("1b a2b a3")
    assert [step.key for step in working.steps] == ["rejected", "accepted", "rejected"]
    assert [step.name for step in working.select("accepted").steps] == ["“2”"]


def test_table_with_two_prices_is_not_rendered_as_formula():
    import_module("nlpcourse.ui")  # it sets the display option, as a lesson's imports do
    table = datasets.tagged("Was <price>$5</price>, now <price>$3</price>")
    assert "mathjax_ignore" in table._repr_html_()


@pytest.mark.parametrize(("target", "expected_f1"), [(r"\$\d", 0), (r"\$\d+", 1)])
def test_partial_token_match_is_scored_as_incorrect(target, expected_f1):
    extractor = TemplateExtractor({"price": Template(target=target)})
    assert extractor.score(datasets.tagged(["only <price>$24</price>"])).f1["all"] == expected_f1


@pytest.mark.parametrize(
    ("parts", "quoted_argument", "detail"),
    [
        (("(", "a"), 'prefix=r"("', r"missing \)"),
        (("", "a)(b"), 'target=r"a)(b"', "position 1"),
        (("", "a", "*"), 'postfix=r"*"', "nothing to repeat"),
        (("", r"\p{Nonsense}"), r'target=r"\p{Nonsense}"', "unknown property"),
        (("a", ""), "target=''", r"Template\(target="),
        (("", "\bcat"), r"target='\x08cat'", r'r"\\b"'),
        (("", "(a{60000}){60000}"), 'target=r"(a{60000}){60000}"', "20,000"),
        (("", "a{99999999999}"), 'target=r"a{99999999999}"', "20,000"),
        (("", "(" * 900 + ")" * 900), 'target=r"((((', "recursion"),
        (("", "a" * 6000), 'target=r"aaaa', "6,000.*5,000"),
        (("", r"\p{" * 2000), r'target=r"\p{\p{', "6,000.*5,000"),
    ],
)
def test_invalid_pattern_error_names_parameter_and_value(parts, quoted_argument, detail):
    with pytest.raises(PatternError, match=f"^{re.escape(quoted_argument)}.*{detail}"):
        Template(*parts)


@pytest.mark.parametrize(
    "texts", [["a" * 80 + " b"], ["a" * 24 + " b"] * 5000], ids=["one text", "many texts"]
)
@pytest.mark.slow
def test_catastrophic_backtracking_times_out(texts):
    extractor = TemplateExtractor({"x": Template(target="(a|aa)+b")})
    with pytest.raises(PatternError, match="timeout="):
        extractor.spans(texts)
