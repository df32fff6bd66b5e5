"""The answer parsers, on typical and on seeded random input."""

import math
import random
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import partial

import numpy as np
import pytest

from nlpcourse.exercises import check
from nlpcourse.grading import grade_answer
from nlpcourse.grading.keys import build_items_key
from nlpcourse.grading.parsing import MAX_ANSWER_LENGTH, parse_items, parse_letter, parse_number
from tests.support.pseudo_locale import PREFIX

SEEDS = range(2)
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
NUMBER_FRAGMENTS = [
    *"00112345679.,/%^e-+x*() =:½²⁻３٣。−\0",
    "**",
    "10^",
    "999",
    "nan",
    "inf",
    "约",
]
LIST_FRAGMENTS = [*"123 ,、.-{}[]'dT\0和", "PRE", "and", "none", "->", "doc"]


def generate_texts(seed, fragments, text_count):
    """Yield texts made mostly of `fragments`, with occasional arbitrary characters."""
    rng = random.Random(seed)
    for _ in range(text_count):
        character = chr(rng.randrange(rng.choice([0x80, 0x3000, 0x110000])))
        yield "".join(rng.choices([*fragments, character, character], k=rng.randrange(9)))


@pytest.mark.parametrize(
    "answer", ["810000", "810,000", "810 000", "30^4", "30**4", "30⁴", "8.1e5"]
)
def test_large_number_formats(answer):
    assert parse_number(answer).value == 810_000


@pytest.mark.parametrize(
    "answer",
    [
        *(
            "1, 3",
            "{3 1}",
            "d1，d3",
            "D3、D1",
            "doc 1 and doc 3",
            "1 and 3",
            "文档1和文档3",
            "[1,3].",
            "１ ３",
        ),
        *([3, 1], {1, 3}, ("1", "3")),
    ],
)
def test_set_formats(answer):
    key = build_items_key([1, 3], {}, range(1, 7), instructions="", is_ordered=False)
    assert grade_answer(key, answer).passed


@pytest.mark.parametrize("answer", ["none", "None.", "{}", "∅", "无", [], set()])
def test_empty_set_formats(answer):
    assert parse_items(answer, "123") == []


@pytest.mark.parametrize(
    "answer",
    [
        "- PRE T POST",
        "[-, pre, t, post]",
        "— → PRE → T → POST",
        "- -> PRE -> T -> POST",
        "-PRE-T-POST",
    ],
)
def test_sequence_formats(answer):
    assert parse_items(answer, ["-", "PRE", "T", "POST"]) == ["-", "PRE", "T", "POST"]


@pytest.mark.parametrize("seed", SEEDS)
def test_random_text_is_parsed_or_rejected_with_a_package_message(seed):
    expected_messages = set()
    for text in ("x", "1 2", "1/0", "1+2"):
        with pytest.raises(ValueError) as error_info:
            parse_number(text)
        expected_messages.add(str(error_info.value))
    messages, parsed_count = set(), 0
    for text in generate_texts(seed, NUMBER_FRAGMENTS, 3000):
        assert len(parse_letter(text)) <= 18 * len(text)  # the longest NFKC form of a character
        try:
            number = parse_number(text)
        except ValueError as error:
            messages.add(str(error))
        else:
            assert math.isfinite(number.value) and number.digit_count != 0
            parsed_count += 1
    assert parsed_count > 200
    assert (messages, len(messages)) == (expected_messages, 4)


@pytest.mark.parametrize("seed", SEEDS)
def test_formatted_number_round_trips(seed):
    rng = random.Random(seed)
    for _ in range(200):
        numerator, denominator, power = (
            rng.randint(-9999, 9999),
            rng.randint(1, 999),
            rng.randint(-9, 9),
        )
        decimal = Decimal(numerator).scaleb(power)
        expected_values = {
            f"{numerator} / {denominator}": numerator / denominator,
            f"{decimal:f}": decimal,
            f"P = {decimal:,f}": decimal,
            f"{100 * decimal:f}%": decimal,
            f"{numerator}e{power}": decimal,
            f"{numerator} × 10^{power}": decimal,
        }
        for text, value in expected_values.items():
            for variant in (text, text.translate(FULL_WIDTH), text.replace("-", "−")):
                assert math.isclose(parse_number(variant).value, value), variant


@pytest.mark.parametrize("seed", SEEDS)
def test_random_list_is_parsed_or_the_error_lists_the_valid_items(seed):
    names, sizes = ["1", "2", "12", "T", "PRE", "-"], set()
    for text in generate_texts(seed, LIST_FRAGMENTS, 1000):
        try:
            items = parse_items(text, names)
        except ValueError as error:
            assert ", ".join(names) in str(error)
        else:
            assert parse_items(items, names) == items
            sizes.add(len(items))
    assert sizes >= {0, 1, 2, 3}


def test_typed_python_is_never_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for code in ('open("ran", "w").close()', '__import__("pathlib").Path("ran").touch() or 1/3'):
        assert not any(check(number, code).passed for number in ("3.2.2", "3.2.5", "0.1.2"))
        with suppress(ValueError):
            parse_items(code, ["1"])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("parse", [parse_number, parse_letter, partial(parse_items, names="12")])
def test_huge_integer_is_rejected_with_a_translated_message(parse, pseudo_locale):
    with pytest.raises(ValueError, match=PREFIX):
        parse(10**5000)


@pytest.mark.parametrize("answer", [[2.0, 0.0, 1.0], np.array([2.0, 0, 1]), "2.0 0.00 1"])
def test_counts_may_be_floats(answer):
    key = build_items_key([2, 0, 1], {}, range(3), instructions="", is_ordered=True)
    key = replace(key, fraction_message="<fraction>")
    assert grade_answer(key, answer).passed
    assert grade_answer(key, [2.0, 0.05, 1.0]).message == "<fraction>"


def test_zero_dimensional_array_is_one_item():
    assert parse_items(np.array(3), "123") == ["3"]


def test_length_limit_is_exact():
    assert parse_number("1".zfill(MAX_ANSWER_LENGTH)).value == 1
    with pytest.raises(ValueError, match=f"{MAX_ANSWER_LENGTH:,}"):
        parse_number("1".zfill(MAX_ANSWER_LENGTH + 1))
