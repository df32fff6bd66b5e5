import numpy as np
import pytest

from nlpcourse import datasets
from nlpcourse.lm import AddK, Interpolation, Katz, KneserNey, NgramModel
from nlpcourse.text import letters, words
from tests.support.ngram_corpora import TINY_CORPUS


@pytest.mark.kenlm
@pytest.mark.parametrize("order", [2, 3, 5])
@pytest.mark.parametrize("tokenize", [words, letters])
@pytest.mark.parametrize(
    ("smoothing", "unknown"),
    [
        (KneserNey(), None),
        (KneserNey(0.5), "rare"),
        (Katz(), "keep"),
        (Katz(threshold=2), "replace"),
    ],
    ids=repr,
)
@pytest.mark.slow
def test_kenlm_reads_the_same_probabilities(tmp_path, smoothing, unknown, tokenize, order):
    import kenlm

    train = [*datasets.speech("1790-Washington-1"), "我爱猫", ""]
    model = NgramModel(5, unknown=unknown).fit(map(tokenize, train)).using(smoothing, order=order)
    model.write_arpa(tmp_path / "model.arpa")
    kenlm_model = kenlm.Model(str(tmp_path / "model.arpa"))
    for tokens in map(tokenize, [*datasets.speech("1790-Washington-2"), "猫爱鱼", ""]):
        line = " ".join(token.replace(" ", "␣") for token in tokens)
        actual = [log_prob for log_prob, *_ in kenlm_model.full_scores(line)]
        expected = np.log10(model.score(tokens).probability).tolist()
        assert actual == pytest.approx(expected, abs=1e-5)


def test_arpa_file_matches_a_manual_calculation(tmp_path):
    NgramModel(2, KneserNey()).fit(TINY_CORPUS).write_arpa(tmp_path / "model.arpa")
    lines = (tmp_path / "model.arpa").read_text(encoding="utf-8").splitlines()
    assert lines[:3] == ["\\data\\", "ngram 1=6", "ngram 2=5"]
    assert {"-99\t<s>\t-0.30103", "-1\t<unk>\t0", "-0.455932\ta b", "\\end\\"} <= set(lines)


@pytest.mark.parametrize(
    ("model", "pattern"),
    [
        (NgramModel(2, AddK(1)).fit(TINY_CORPUS), "smoothing=AddK"),
        (NgramModel(2, Interpolation([0.5, 0.5])).fit(TINY_CORPUS), "smoothing=Interpolation"),
        (NgramModel(2, Katz(), end=False).fit(TINY_CORPUS), "end=False"),
        (NgramModel(2, Katz()).fit([["a\tb"]]), r"token='a\\tb'"),
        (NgramModel(2, Katz()).fit([["<unk>"]]), "token='<unk>'"),
    ],
)
def test_unsupported_model_raises_and_preserves_the_existing_file(tmp_path, model, pattern):
    path = tmp_path / "model.arpa"
    path.write_text("original")
    with pytest.raises(ValueError, match=pattern):
        model.write_arpa(path)
    assert path.read_text() == "original"
