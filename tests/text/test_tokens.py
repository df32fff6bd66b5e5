import random
import re
import unicodedata

import pytest

from nlpcourse.text import characters, letters, normalise, words


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Plan B: 我爱猫!", "plan b 我 爱 猫"),
        ("我喜欢猫", "我 喜 欢 猫"),
        ("plan B 5", "plan b 5"),
        ("用Python3写，二〇二七𠮷", "用 python3 写 二 〇 二 七 𠮷"),
        ("ＢＭ２５　ｒａｎｋｓ", "bm25 ranks"),
        ("हिन्दी भाषा।", "हिन्दी भाषा"),
        ("اللُّغَة، كِتَاب", unicodedata.normalize("NFC", "اللُّغَة كِتَاب")),
        ("می\u200cخواهم", "میخواهم"),
        ("\ufeffhy\u00adphen zero\u200bwidth", "hyphen zero width"),
        ("葛\U000e0100城", "葛 城"),
        ("ﬁne 5½ Acme™", "fine 5 1 2 acme tm"),
        ("don´t don’t don't", "don t don t don t"),
        ("❤️ !? ", ""),
        ("", ""),
    ],
)
def test_words_splits_and_normalises(text, expected):
    assert words(text) == expected.split()


@pytest.mark.parametrize("convert", [words, letters, normalise])
@pytest.mark.parametrize("text", ["Café crème", "Tiếng Việt", "한국어", "İstanbul", "がぎ"])
def test_composed_and_decomposed_forms_match(convert, text):
    decomposed, composed = unicodedata.normalize("NFD", text), unicodedata.normalize("NFC", text)
    assert convert(decomposed) == convert(composed)


def test_ascii_fast_path_matches_the_general_path():
    rng = random.Random(0)
    for _ in range(300):
        text = "".join(chr(rng.randrange(128)) for _ in range(40))
        assert words(text) == words(text + " é")[:-1] == re.findall(r"\w+", text.lower())


def test_letters_replaces_each_run_of_non_letters_with_a_space():
    assert "".join(letters("  Oh, 2 B!\n我爱，猫。")) == "oh b 我爱 猫"


def test_characters_keeps_punctuation_and_leading_and_trailing_spaces():
    assert "".join(characters(" Ｏh,\r\n\t2! ")) == " oh, 2! "


def test_translation_tables_match_the_regex_in_every_script():
    rng = random.Random(0)
    blocks = [range(128), range(0xA0, 0x500), range(0x1100, 0x1200), range(0x2000, 0x2200)]
    blocks += [range(0x2E80, 0x3500), range(0xFE00, 0x10000), range(0x110000)]
    for _ in range(3000):
        text = "".join(chr(rng.choice(rng.choice(blocks))) for _ in range(5))
        assert words(text) == words(f"{text} \u0301")  # a combining mark forces the regex path
