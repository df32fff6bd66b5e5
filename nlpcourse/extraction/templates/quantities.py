"""Sort keys for matched text: amounts in the common notations, clock times and dates."""

import math
import re
from collections.abc import Sequence
from datetime import datetime

import regex

from nlpcourse.core.i18n import gettext
from nlpcourse.text import normalise

SortKey = list[float]  # one element for each number in the text, the most significant first

_MULTIPLIERS = {
    **dict.fromkeys(["thousand", "k"], 1e3),
    **dict.fromkeys(["million", "mio", "mn", "m"], 1e6),
    **dict.fromkeys(["billion", "mrd", "bn", "b"], 1e9),
    **{"hundred": 100, "lakh": 1e5, "crore": 1e7, "trillion": 1e12},
    **{"百": 100, "千": 1e3, "万": 1e4, "亿": 1e8},
}
_AMBIGUOUS_MULTIPLIERS = ("k", "m", "b")  # only beside a currency: 5m may be five metres
_MIXED_NUMBER = regex.compile(  # such as 3万5千
    r"(?<![\d.,])(?:\d+[十百千万亿]+零?)+\d+(?:[十百千万亿]+|(?![.,]?\d))"
)
_CHINESE_NUMBER = regex.compile(  # such as 三百五十, or the 三点五 of 三点五万
    r"[一二两三四五六七八九十百零]+点[一二三四五六七八九零]+(?=[万亿元])"
    r"|(?<!\d)[一二两三四五六七八九十][〇一二两三四五六七八九十百千万亿零]*"
)
_NUMBER = regex.compile(
    r"(?<sign>(?:(?<![\da-z:.,%°℃][\p{Sc}\p{Han}]?)-|minus |零下|负)(?:[a-z]{0,3}\p{Sc} ?)?)?"
    r"(?<digits>\d{1,3}(?:[ '’]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,]\d+)*|(?<![\w.])\.\d+)"
    r"(?: ?(?<multiplier>[百千万亿](?![克米瓦卡升分])|\L<words>(?=s?\b)))*",
    words=[word for word in _MULTIPLIERS if word.isascii()],
)
_AMBIGUOUS_NUMBER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")  # 1.250 may be 1250 or 1.25
_DECIMAL_POINT_CURRENCY = re.compile(r"(?<!r)\$|[£¥₹元]|usd|gbp|cny|rmb")
_CLOCK_TIME = regex.compile(
    r"(?<!\d[.,:]?)(?<hour>\d\d?)(?:[:.](?<minute>\d\d))?(?::(?<second>\d\d))?"
    r"(?:(?: ?[-–] ?| to )(?<end_hour>\d\d?)(?:[:.]\d\d)?)? ?(?<period>[ap])\.? ?m\b"
    r"|(?<period>[上中下]午|[早晚]上|凌晨|傍晚) ?(?<hour>\d\d?)[:点时]?(?<minute>\d\d?)?"
)
_MONTH = re.compile(
    r"\b(?:jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|(nov|dec)(ember)?)\b"
)
_YEAR_LAST_DATE = re.compile(r"(?<![\d.])\d\d?([./-])\d\d?\1\d{4}\b")


def get_sort_keys(values: Sequence[str]) -> list[SortKey]:
    """Return a key for each of `values`, which is empty for a value with no number."""
    for value in values:
        if _YEAR_LAST_DATE.search(value):
            raise ValueError(
                gettext(
                    "Cannot order the date {value!r}: either its day or its month may come first. "
                    "Pass a function as choose=, such as lambda dates: min(dates, key=parse_date).",
                    value=value,
                )
            )
    texts = [_convert_clock_times(_convert_chinese_numbers(normalise(value))) for value in values]
    currencies = list(map(_find_currency, values))
    # 89,90 € shows that the dot of 1.250 € groups digits, but says nothing about $1.250.
    separators_by_currency = {
        currency: separator
        for text, currency in zip(texts, currencies, strict=True)
        for match in _NUMBER.finditer(text)
        if (separator := _find_decimal_separator(match["digits"]))
    }
    return [
        _parse_date(text) or _parse_numbers(text, currency, separators_by_currency.get(currency))
        for text, currency in zip(texts, currencies, strict=True)
    ]


def _convert_chinese_numbers(text: str) -> str:
    def convert_number(match: regex.Match[str]) -> str:
        from cn2an import cn2an  # slow to import, and rarely needed

        try:
            return str(cn2an(match[0], "smart")).removesuffix(".0")
        except (ValueError, KeyError):  # numerals that form no number, such as 60十2
            return match[0]

    # Beside digits, a Chinese numeral is usually part of a word, as in 一共500元.
    pattern = _MIXED_NUMBER if re.search(r"\d", text) else _CHINESE_NUMBER
    return pattern.sub(convert_number, text.replace("−", "-"))


def _convert_clock_times(text: str) -> str:
    """Rewrite the 12-hour times in `text` as 24-hour times, so that 11 am sorts before 4 pm."""

    def convert_time(match: regex.Match[str]) -> str:
        hour, period = int(match["hour"]), match["period"]
        is_afternoon = period in ("p", "下午", "傍晚", "晚上") or (period == "中午" and hour != 11)
        if match["end_hour"] and int(match["end_hour"]) % 12 < hour % 12:  # 11-1 pm
            is_afternoon = not is_afternoon
        hour = 24 if (period, hour) == ("晚上", 12) else hour % 12 + 12 * is_afternoon
        return f"{hour}:{match['minute'] or 0}:{match['second'] or 0}"

    text = re.sub(r"(?:12(?::00)? ?)?\b(?:noon|midday)\b", "12:00", text.replace("点半", "点30"))
    return _CLOCK_TIME.sub(convert_time, re.sub(r"(?:12(?::00)? ?)?\bmidnight\b", "0:00", text))


def _find_currency(value: str) -> str | None:
    from price_parser import parse_price

    match = re.search(r"(?i)euro|元", value)
    return parse_price(value).currency or (match[0].lower() if match else None)


def _find_decimal_separator(digits: str) -> str | None:
    """Return the decimal separator that `digits` contains or implies, or None if ambiguous."""
    from price_parser.parser import get_decimal_separator

    separators = re.findall("[.,]", digits)
    if not separators or _AMBIGUOUS_NUMBER.fullmatch(digits):
        return None
    if len(separators) > 1 and len(set(separators)) == 1:  # 1.250.000
        return None if get_decimal_separator(digits) else {".": ",", ",": "."}[separators[0]]
    return str(separators[-1])


def _parse_numbers(text: str, currency: str | None, default_separator: str | None) -> SortKey:
    from price_parser.parser import parse_number

    numbers: SortKey = []
    for match in _NUMBER.finditer(text):
        digits = re.sub("['’]", "", match["digits"])
        multipliers = [
            _MULTIPLIERS[word]
            for word in match.captures("multiplier")
            if currency or word not in _AMBIGUOUS_MULTIPLIERS
        ]
        has_decimal_comma = (
            currency and not multipliers and not _DECIMAL_POINT_CURRENCY.search(text)
        )
        separator = _find_decimal_separator(digits) or default_separator
        if not separator and _AMBIGUOUS_NUMBER.fullmatch(digits):
            separator = "," if has_decimal_comma and "." in digits else "."
        amount = parse_number(digits, separator)
        if amount is None or re.search(r"\.\d\d?\.", digits):  # 3.11.7, or the date 2024.03.05
            numbers += map(float, re.findall(r"\d+", digits))
            continue
        value = float(amount) * math.prod(multipliers)
        numbers.append(-value if match["sign"] else value)
    return numbers


def _parse_date(text: str) -> SortKey:
    """Return the key of `text` if it is a date that names its month, or else an empty key."""
    if not _MONTH.search(text):
        return []
    from dateutil import parser

    try:
        date = parser.parse(text, default=datetime(2000, 1, 1), ignoretz=True)
    except (ValueError, OverflowError):
        return []
    return list(date.timetuple()[:6])
