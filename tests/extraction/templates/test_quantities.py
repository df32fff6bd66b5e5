"""The order in which choose="smallest" and choose="largest" put amounts, times and dates."""

from itertools import permutations

import pytest

from nlpcourse.extraction import Template

ASCENDING_VALUES = [
    ("89,90 €", "1.250,00 €"),
    ("89,90 €", "890 €", "1.250 €", "1.250.000 €"),
    ("890 Euro", "1.250 Euro"),
    ("R$ 890", "R$ 1.250"),
    ("1,859 €", "1,90 €"),
    ("€950", "€1,250"),
    ("€1.250", "€1.30"),
    ("€950", "€4 900", "€12\u202f000,50", "€13\xa0000"),
    ("CHF 950.00", "CHF 1'250.00", "CHF 2’000"),
    ("₹99,000", "₹1,23,456", "₹2 lakh"),
    ("$.99", "$3.499", "$4", "$1,299", "$1,299.50"),
    ("89,90 €", "$1,299"),
    ("0.125", "0.5", "3.141", "3.2", "1,000"),
    ("0,125 kg", "1,250 kg", "2,5 kg"),
    ("1.250 kg", "2 kg"),
    ("$900", "$5k", "$2m", "$3 million", "$1.125 billion", "$2bn"),
    ("900.000 €", "1,5 Mio. €"),
    ("5m", "300m", "1,200 metres"),
    ("-$50", "$-7", "−3", "$2"),
    ("-1.250,00 €", "-89,90 €", "5 €"),
    ("零下12度", "气温-5度", "minus 3", "2度"),
    ("3-9", "3-12", "4-5"),
    ("3℃-9℃", "3℃-12℃"),
    ("５００元", "3千元", "3万元", "3万5千元", "3.6万元", "2.5千万元", "1.2万亿元"),
    ("五十元", "三百元", "一共500元", "两万元", "三点五万元", "四万元"),
    ("5千克", "20千克"),
    ("12 am", "9:05 AM", "11 a.m.", "noon", "12:30pm", "1 pm", "4.15 pm", "16:30", "4:45 p.m."),
    ("10 am", "11-1 pm", "3 to 4 pm", "5 pm"),
    ("上午9点", "中午12点", "下午三点", "下午三点半", "下午4:00", "晚上8点", "晚上12点"),
    ("2023-12-31", "2024-03-05", "2024.03.20", "2024年11月2日"),
    ("5 March 2024", "April 2, 2024", "1 Jan 2025"),
    ("3.9.1", "3.11.7"),
]


@pytest.mark.parametrize("values", ASCENDING_VALUES, ids=lambda values: values[-1])
def test_every_pair_is_ordered(values):
    smallest, largest = (Template(target=".+", choose=rule) for rule in ("smallest", "largest"))
    for pair in permutations(values, 2):
        expected = sorted(pair, key=values.index)
        text = "\n".join(pair)
        assert [smallest.extract(text), largest.extract(text)] == expected


@pytest.mark.parametrize(
    ("smaller", "larger"),
    [("$500", "$2 million"), ("500元", "3万元"), ("$.99", "$5"), ("4:15", "4:45"), ("零下−3", "2")],
)
def test_whole_amounts_are_compared(smaller, larger):
    text = f"{larger}\n{smaller}\n{larger}"
    assert Template(target=".+", choose="smallest").extract(text) == smaller
    assert Template(target=".+", choose="largest").extract(f"{smaller}\n{larger}") == larger


@pytest.mark.parametrize("rule", ["smallest", "largest"])
def test_match_without_number_is_selected_last(rule):
    template = Template(target=".+", choose=rule)
    assert template.extract("ask us\n$5") == "$5"
    assert template.extract("ask us\nsold out") == "ask us"
    assert template.extract("ask us\n60十2") == "60十2"


def test_ambiguous_date_is_rejected():
    with pytest.raises(ValueError, match=r"'05/03/2024'.*choose="):
        Template(target=".+", choose="smallest").extract("05/03/2024\n02/04/2024")
