"""The extraction of times and prices for search results."""

import pytest

from nlpcourse.engine import FACTS, SearchEngine

PRICES = [
    *("€4 900", "€4\xa0900", "€4\u202f900", "€ 4 900,50", "4 900 €", "4 900 euros", "$1 000 000"),
    *("1.250,00 €", "€1.250,00", "12,50€", "CHF 4'900", "$1,23,456", "€4,-", "$.99", "-$5"),
    *("US$5", "EUR 12,50", "$5-10", "$5–$10", "$5 to 10 million", "5 to 10 dollars"),
    *("$5 mn", "$1.2tn", "$5 B", "€2 Mio", "₹2 lakh", "$2 hundred thousand"),
    *("3万5千元", "3元5角", "¥3千", "4，900元", "￥４９００", "五万美元", "两百多元", "10-20元"),
]


@pytest.mark.parametrize(
    ("text", "query", "expected"),
    [
        ("Breakfast 7:30 to 9:00, lunch 12:00 to 14:00.", "lunch", {"time": "12:00 to 14:00"}),
        (
            "Tea is $2. A laptop is $1,299.00 at 4 p.m. today.",
            "laptop",
            {"time": "4 p.m.", "price": "$1,299.00"},
        ),
        ("For twenty-five crowns, Dr. Li mends a bike.", "bike", {"price": "twenty-five crowns"}),
        ("The dam cost $2.5 million.", "dam", {"price": "$2.5 million"}),
        (
            "早饭八元。周三下午四点半有辅导，每次三十元。",
            "辅导",
            {"time": "下午四点半", "price": "三十元"},
        ),
        ("Tea is $2. The cat is free.", "cat", {}),
        ("Tea is $2. The cat is free.", "cat tea", {}),
        ("Cat cafe\nTea is $2.", "cats tea", {"price": "$2"}),
        ("The slice a[10:20] takes 01:02:03.", "slice", {}),
        # The passage ends inside the price.
        *(
            (f"A laptop {'x ' * gap}$1,299,000 {'y ' * 200}", "laptop", {})
            for gap in range(145, 149)
        ),
    ],
)
def test_attributes_come_from_the_matching_sentence(text, query, expected):
    assert SearchEngine({"page": text}).attributes(query, ["page"]) == {"page": expected}


@pytest.mark.parametrize(
    ("text", "is_extracted"),
    [
        ("$1-billion", True),
        ("$5 or $6 billion", True),
        ("$1.5B", True),
        ("two hundred and ten thousand dollars", True),
        ("3 to 4 pm", True),
        ("下午4:00", True),
        *((price, True) for price in PRICES),
        ("$1234 567", False),
        ("1234 567 euros", False),
        ("two point five dollars", False),
        ("5 dollars 25 cents", False),
        ("$3 and a half million", False),
        ("$1e6", False),
        ("三元五", False),
        ("数十元", False),
        ("half a million dollars", False),
        ("a hundred and ten dollars", False),
        ("$3½", False),
        ("$4 1/2", False),
        ("four dollars and 25 cents", False),
        ("三点五元", False),
        ("一元二次方程", False),
        ("1 am glad", False),
    ],
)
def test_fact_is_extracted_completely_or_not_at_all(text, is_extracted):
    values = [value for value in FACTS.record(text).values() if value]
    assert values == ([text] if is_extracted else [])
