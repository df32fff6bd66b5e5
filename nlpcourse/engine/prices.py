"""The price template. It extracts a complete amount or nothing: "€4" from "€4 900" is wrong."""

from nlpcourse.extraction import Template

_SPACE = r"[ \u2009\u202f]"  # also thin and narrow; `Template` maps no-break spaces to spaces
_DIGIT_SEPARATOR = r"[.,'’，．]"
# 1,299.00, 1.299,00, 1'299, 1,29,900, 4 900,50 and .99. The value is never computed.
_DIGITS = (
    rf"(?:\d{{1,3}}(?:{_SPACE}\d{{3}}(?!\d))++|\d++|\.\d++)"
    r"(?:[.,'’．]\d++|，\d{3}(?!\d))*+(?:[.,][-–](?!\w))?+"
)
_NUMBER_WORD = (
    "(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven"
    "|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)"
)
_SCALE_WORD = "(?:hundred|thousand|million|billion|trillion|lakh|crore|dozen)"
_SCALE = (
    rf"(?:(?:{_SPACE}|-)?{_SCALE_WORD}s?\b){{1,3}}"
    rf"|{_SPACE}?(?:k|m|mm|mn|mln|mil|mill|mio|mrd|bn|bln|bil|tn|grand|million(?:en|es))\b"
    rf"|[bt]\b|{_SPACE}(?-i:B)\b"
)
CHINESE_NUMERAL = "[零一二两三四五六七八九十百千万]"
_CHINESE_DIGIT = "[〇零一二两兩三四五六七八九壹贰叁肆伍陆柒捌玖]"
_CHINESE_SCALE = "[十百千万萬亿億拾佰仟]"
_CHINESE_NUMBER_CHARACTER = f"(?:{_CHINESE_DIGIT}|{_CHINESE_SCALE})"

_NUMBER_IN_WORDS = rf"\b{_NUMBER_WORD}(?:(?:-| | and )(?:{_NUMBER_WORD}|{_SCALE_WORD})){{0,12}}+"
_AMOUNT = rf"{_DIGITS}(?:{_SCALE}|(?: ?{_CHINESE_SCALE}[多余]?\d*+){{1,6}}+)?+"
_CHINESE_AMOUNT = rf"{_CHINESE_NUMBER_CHARACTER}(?:{_CHINESE_NUMBER_CHARACTER}|[多余]){{0,15}}+"
_CURRENCY_SIGN = "[$£€¥￥＄￡₹₩₽]"
_CURRENCY_CODE = r"(?-i:USD|EUR|GBP|CHF|CNY|RMB|JPY|HKD|CAD|AUD|INR)"
_PREFIX = (
    rf"(?:(?:\b(?-i:[A-Z]{{1,3}})(?=\$))?{_CURRENCY_SIGN}|(?<![a-z]){_CURRENCY_CODE}){_SPACE}?"
)
_SUFFIX = (
    rf"{_SPACE}?(?:(?:crown|dollar|euro)s?\b|yuan\b"
    rf"|{_CURRENCY_CODE}(?![a-z])|{_CURRENCY_SIGN}(?!{_SPACE}?\d)"
    rf"|[美欧港日]?元(?![一二三]次)(?:(?:\d|{_CHINESE_DIGIT})[角毛分]){{0,2}}+)"
)
_RANGE_SEPARATOR = r"(?: ?[-–~～到至] ?| (?:or|to) )"
_NUMBER = rf"(?:{_AMOUNT}|{_NUMBER_IN_WORDS}|{_CHINESE_AMOUNT})"
_PRICE = (
    rf"(?:(?<!\w)[-−])?(?:{_PREFIX}-?{_AMOUNT}(?:{_RANGE_SEPARATOR}{_PREFIX}{_AMOUNT}"
    rf"|[-–~～]{_AMOUNT}| (?:or|to) {_DIGITS}(?:{_SCALE}))?+"
    rf"|(?:{_NUMBER}{_RANGE_SEPARATOR})?{_NUMBER}[多余]?{_SUFFIX})"
)
# Rejects the end of a longer amount, as in "a hundred and ten dollars".
_NEGATIVE_LOOKBEHIND = (
    rf"(?<!(?:{_NUMBER_WORD}|{_SCALE_WORD})s?(?:-|,? |,? and | point )"
    rf"|{_CHINESE_NUMBER_CHARACTER}[点多余]?|[数几]"
    rf"|\d[/点]?|\d{_DIGIT_SEPARATOR}(?=\d)|\d{_SPACE}(?=\d{{3}}(?!\d)))"
)
# Rejects the start of a longer amount, as in "$3½".
_NEGATIVE_LOOKAHEAD = (
    r"(?! ?\p{No}|[ -]\d+/\d|,? (?:and )?[\w-]+ cents| and a (?:half|quarter)"
    rf"|(?<=\d)(?:(?-i:[a-zA-Z])|{_SPACE}\d{{3}}(?!\d))|(?<=元)(?:\d|{_CHINESE_DIGIT})(?!\w))"
)

PRICE = Template(_NEGATIVE_LOOKBEHIND, _PRICE, _NEGATIVE_LOOKAHEAD, ignore_case=True)
