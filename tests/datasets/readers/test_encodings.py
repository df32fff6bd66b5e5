"""Encodings and line endings of users' files."""

import io
import sys

import pytest

from nlpcourse import datasets
from tests.support.user_files import make_csv, read_labelled_rows

CHINESE_TEXT = "图书馆的猫叫脚注。\n她每天都在二楼睡觉。"
SIMPLIFIED_ROWS = [
    ["今天下午我们在图书馆见面，不要迟到。", "正常"],
    ["恭喜您中奖了，请马上点击链接领取", "垃圾"],
]
TRADITIONAL_ROWS = [
    ["今天下午我們在圖書館見面，不要遲到。", "正常"],
    ["恭喜您中獎了，請馬上點擊連結領取", "垃圾"],
]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((CHINESE_TEXT, encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "gbk")),
        ("圖書館的貓叫腳註。\n她每天都在二樓睡覺。", "big5"),
        ("The café isn’t open.\nTea costs £5.", "cp1252"),
        ("", "utf-8"),
    ],
)
def test_encoding_and_newlines_are_detected(tmp_path, text, encoding, newline):
    (tmp_path / "a.txt").write_text(text, encoding=encoding, newline=newline)
    assert datasets.read_text(tmp_path / "a.txt") == text
    assert datasets.read_documents(str(tmp_path)).to_dict() == {"a.txt": text}


def test_an_explicit_encoding_overrides_detection(tree_writer):
    directory = tree_writer({"a.txt": "Łódź".encode("cp1250")})
    assert datasets.read_documents(directory, encoding="cp1250").tolist() == ["Łódź"]
    with pytest.raises(ValueError, match=r"a\.txt'.*'utf-8'"):
        datasets.read_documents(directory, encoding="utf-8")


@pytest.mark.parametrize(
    ("rows", "encoding"), [(SIMPLIFIED_ROWS, "gbk"), (TRADITIONAL_ROWS, "big5")]
)
def test_a_chinese_csv_from_excel_is_decoded(file_writer, rows, encoding):
    content = make_csv([["text", "label"], *rows]).encode(encoding)
    assert read_labelled_rows(file_writer("a.csv", content)) == rows


@pytest.mark.parametrize(
    "text",
    [
        'text,label\n"Win a free phone",垃圾\n"See you at the library",非垃圾\n',
        '内容,标签\n"Win a free phone, reply now",spam\n',
    ],
)
def test_gbk_is_detected_from_a_few_characters(file_writer, text):
    assert datasets.read_text(file_writer("a.csv", text.encode("gbk"))) == text


@pytest.mark.parametrize("invalid_bytes", [b"\xa3", b"\xff", "猫".encode()[:2]])
@pytest.mark.parametrize("language", ["Chinese", "French", "English"])
def test_invalid_bytes_in_utf8_raise_with_their_line(file_writer, language, invalid_bytes):
    lines = {
        "Chinese": datasets.load("prose-zh").text[:20],
        "French": datasets.load("languages").query("language == 'French'").text[:20],
        "English": [f"“{line}”" for line in datasets.speech("1961-Kennedy-1")[:20]],
    }[language]
    text = "".join(f"{line}\n" for line in lines)
    with pytest.raises(ValueError, match=rf"line {len(lines) + 1} .*a\.txt'.*'utf-8'"):
        datasets.read_text(file_writer("a.txt", text.encode() + invalid_bytes))


@pytest.mark.parametrize(
    ("content", "line_number"),
    [
        ("text\n好看\n".encode("utf-8-sig") + "这部电影很好看".encode("gbk"), 3),
        ("Cześć, jak się masz?\n".encode() * 25 + b"\xa3", 26),
    ],
    ids=["BOM then GBK", "Polish"],
)
def test_mixed_encodings_raise_with_the_line_number(file_writer, content, line_number):
    with pytest.raises(ValueError, match=f"line {line_number} "):
        datasets.read_text(file_writer("a.txt", content))


def test_a_stale_meta_charset_is_ignored(file_writer):
    path = file_writer("a.html", '<meta charset="gb2312"><h1>自然语言处理</h1>')
    assert datasets.read_lines(path) == ["自然语言处理"]


def test_an_unpaired_surrogate_in_json_is_replaced(zip_writer):
    assert datasets.read_lines(zip_writer({"a.jsonl": r'{"text": "好\ud83d"}'})) == ["好?"]


def test_a_notice_prints_on_a_console_that_cannot_encode_chinese(file_writer, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert datasets.read_lines(file_writer("a.csv", "文本\n好")) == ["好"]
