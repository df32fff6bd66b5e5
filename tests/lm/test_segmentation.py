import math
import random
from itertools import combinations, pairwise, product

import pytest

from nlpcourse import datasets
from nlpcourse.lm import Segmenter, segmentation_f1
from nlpcourse.lm.segmentation import best_path


@pytest.fixture(scope="module")
def chinese_segmenter():
    return Segmenter().fit(datasets.load("prose-zh").words)


def iter_segmentations(text):
    for boundary_count in range(len(text)):
        for boundaries in combinations(range(1, len(text)), boundary_count):
            yield [text[start:end] for start, end in pairwise([0, *boundaries, len(text)])]


@pytest.mark.parametrize("seed", range(6))
def test_segment_matches_exhaustive_search(seed):
    rng = random.Random(seed)
    sentence = ["".join(rng.choices("ab", k=rng.randint(1, 4))) for _ in range(15)]
    segmenter, text = Segmenter().fit([sentence]), "".join(rng.choices("aabbc", k=8))
    expected = max(segmenter.explain(words).result for words in iter_segmentations(text))
    actual = segmenter.explain(segmenter.segment(text)).result
    assert actual == pytest.approx(expected, abs=0, rel=1e-9)


def test_segment_is_not_greedy_longest_match(chinese_segmenter):
    assert chinese_segmenter.segment("研究生命的起源") == ["研究", "生命", "的", "起源"]
    assert chinese_segmenter.segment("她是研究生") == ["她", "是", "研究生"]


@pytest.mark.parametrize(
    "text", ["", "Ｐlan Ｂ，ﬁne İ😀", "鲸" * 3000], ids=["empty", "mixed", "long"]
)
def test_segment_preserves_every_character(chinese_segmenter, text):
    assert "".join(chinese_segmenter.segment(text)) == "".join(text.split())


def test_segment_matches_case_insensitively_and_preserves_case():
    assert Segmenter().fit([["the", "cat"] * 9]).segment("TheCAT") == ["The", "CAT"]


def test_f1_counts_words_with_both_boundaries_correct():
    assert segmentation_f1([["a", "b", "cd"]], [["ab", "cd"]]) == pytest.approx(2 / 5)


def test_f1_is_zero_without_a_correct_word():
    assert segmentation_f1([["a", "b"]], [["ab"]]) == segmentation_f1([], []) == 0


@pytest.mark.full_size
def test_f1_on_uner_zh():
    sentences = datasets.load("uner-zh")
    train, test = (sentences[sentences.part == part] for part in ("train", "test"))
    predictions = map(Segmenter().fit(train.words).segment, test.text)
    assert segmentation_f1(predictions, test.words) == pytest.approx(0.912, abs=0.005)


@pytest.mark.parametrize(
    "expected",
    [
        "我 喜欢 Python 和 数学",
        "2026 年",
        "２０２６ 年",
        "是 12.5%",
        "是 １２．５％",
        "是 1,299 元",
        "是 １，２９９ 元",
        "2019 ， 300 人",
        "我 用 C++ 和 C# 写 GPT-4",
        "他 叫 José",
        "Python",
        "是 Pneumonoultramicroscopicsilicovolcanoconiosis 的",
        "是 3.14159265358979323846264338 的",
    ],
)
def test_latin_runs_and_numbers_are_whole_words(chinese_segmenter, expected):
    assert chinese_segmenter.segment(expected.replace(" ", "")) == expected.split()


def test_training_data_cannot_split_a_run_or_join_it_to_chinese():
    segmenter = Segmenter().fit([["py", "thon", "20", "26", "2026年", "the"] * 9])
    assert segmenter.segment("python2026年") == ["python2026", "年"]
    assert segmenter.explain(["2026年"]).result == 0


def test_unspaced_english_is_split_except_inside_numbers():
    segmenter = Segmenter().fit([["we", "met", "in", "20", "26", "don't", "1st"] * 9])
    assert segmenter.segment("wemetin2026") == ["we", "met", "in", "2026"]
    assert segmenter.segment("wedon't1st") == ["we", "don't", "1st"]


def test_known_word_has_no_maximum_length():
    word = "中华人民共和国" * 4
    assert Segmenter().fit([[word, "的"]]).segment(f"的{word}的") == ["的", word, "的"]


@pytest.mark.parametrize("seed", range(4))
def test_segment_lattice_and_explain_agree_on_mixed_text(chinese_segmenter, seed):
    rng = random.Random(seed)
    english_segmenter = Segmenter().fit([["a", "c", "ac", "1a", "a.", "-"] * 3])
    for segmenter, _ in product([chinese_segmenter, english_segmenter], range(100)):
        text = "".join(rng.choices("我们aC120０.,，%-+#' \u0301", k=rng.randint(1, 12))) + "a"
        characters = "".join(text.split())
        path = best_path(segmenter.lattice(text), len(characters))
        words = segmenter.segment(text)
        assert words == [characters[arc.start : arc.end] for arc in path]
        expected = math.exp(sum(arc.log_prob for arc in path))
        assert segmenter.explain(words).result == pytest.approx(expected, abs=0, rel=1e-9), words


@pytest.mark.usefixtures("pseudo_locale")
def test_step_keys_are_independent_of_the_locale(chinese_segmenter):
    steps = chinese_segmenter.explain(["研究", "鲸鲸", "2026年"]).steps
    assert [step.key for step in steps] == ["factor", "factor", "factor", "product"]
