"""The base classes of templates, HMMs and CRFs, each of which finds spans in a text."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Self

import pandas as pd

from nlpcourse.core.i18n import gettext
from nlpcourse.extraction.evaluation import score_spans, span_scores
from nlpcourse.extraction.sequence.batch import Batch, Sentences, to_token_list
from nlpcourse.extraction.sequence.training_tokenizer import TrainingTokenizer
from nlpcourse.text.offsets import OffsetRange
from nlpcourse.text.tags import Span, spans_of, to_character_spans
from nlpcourse.text.tokens import raise_text_type_error


class Extractor(ABC):
    """The interface of templates, HMMs and CRFs: extract attributes from text, and score that."""

    @abstractmethod
    def spans(self, texts: Iterable[str]) -> list[list[Span]]:
        """Return the character spans extracted from each of `texts`, from left to right."""

    def extract(self, text: str) -> pd.DataFrame:
        """Return a row for each span in `text`: attribute, value, start, end and confidence."""
        rows = [
            (span.attribute, text[span.start : span.end], span.start, span.end, span.confidence)
            for span in self.spans([text])[0]
        ]
        return pd.DataFrame(rows, columns=["attribute", "value", "start", "end", "confidence"])

    def records(self, texts: Iterable[str]) -> list[dict[str, str]]:
        """Return one value per attribute for each of `texts`: the most confident, or the first."""
        texts, records = to_text_list(texts), []
        for text, spans in zip(texts, self.spans(texts), strict=True):
            record: dict[str, str] = {}
            for span in sorted(spans, key=lambda span: -span.confidence):
                record.setdefault(span.attribute, text[span.start : span.end])
            records.append(record)
        return records

    def record(self, text: str) -> dict[str, str]:
        """Return one value per attribute for a single `text`."""
        return self.records([text])[0]

    def score(self, tagged: pd.DataFrame) -> pd.DataFrame:
        """Return span precision, recall and F1 on `tagged`, a table of text, words and tags."""
        return score_spans(get_gold_spans(tagged), self.spans(tagged.text))


class Tagger(Extractor):
    """An extractor that is trained on labelled sentences, and predicts a label for each token."""

    _tokenizer = TrainingTokenizer()  # `fit` replaces it

    @abstractmethod
    def fit(self, sentences: Sentences, labels: Sentences) -> Self:
        """Train on `sentences` of tokens and their `labels`, one for each token."""

    @abstractmethod
    def predict(self, sentences: Sentences) -> list[list[str]]:
        """Return the labels of each of `sentences`."""

    @abstractmethod
    def token_spans(self, sentences: Sentences) -> list[list[Span]]:
        """Return the token spans that `predict` marks in `sentences`, with their probabilities."""

    def spans(self, texts: Iterable[str]) -> list[list[Span]]:
        """Tokenize each of `texts` as in training, and return its predicted character spans."""
        texts = to_text_list(texts)
        offsets_by_text = list(map(self._tokenizer.find_offsets, texts))
        sentences = (
            [text[start:end] for start, end in offsets]
            for text, offsets in zip(texts, offsets_by_text, strict=True)
        )
        return list(map(to_character_spans, self.token_spans(sentences), offsets_by_text))

    def score(self, tagged: pd.DataFrame) -> pd.DataFrame:
        """Return span precision, recall and F1 on `tagged`, a table of text, words and tags."""
        check_tagged(tagged)
        return span_scores(tagged.tags, self.predict(tagged.words))

    def _create_unfitted_error(self) -> ValueError:
        return ValueError(
            gettext(
                "This {class_name} is not fitted. Call fit(sentences, labels) first.",
                class_name=type(self).__name__,
            )
        )


def to_text_list(texts: Iterable[str]) -> list[str]:
    """Return `texts` as a list of strings. Reject a single string or a table."""
    if isinstance(texts, str | pd.DataFrame):
        raise TypeError(
            gettext(
                "texts must be a list of strings, not a {type_name}. Pass [text] or table.text.",
                type_name=type(texts).__name__,
            )
        )
    texts = list(texts)
    for text in texts:
        if not isinstance(text, str):
            raise_text_type_error(text)
    return texts


def check_tagged(tagged: pd.DataFrame, parameter_name: str = "tagged") -> None:
    """Require `tagged` to be a non-empty tagged table. An error calls it `parameter_name`."""
    if not isinstance(tagged, pd.DataFrame) or not {"text", "words", "tags"} <= set(tagged):
        raise TypeError(
            gettext(
                "{name} must be a DataFrame with the columns text, words and tags, not {value}. "
                "Create one with datasets.tagged, read_tagged or read_conll.",
                name=parameter_name,
                value=f"DataFrame(columns={list(tagged)!r:.80})"
                if isinstance(tagged, pd.DataFrame)
                else f"{tagged!r:.40}",
            )
        )
    if tagged.empty:
        raise ValueError(
            gettext("{name} has 0 rows. Pass at least one tagged text.", name=parameter_name)
        )


def get_word_offsets(text: str, words: Sequence[str]) -> list[OffsetRange]:
    """Return the offsets in `text` of each of `words`, which need not come from `tokenize`."""
    offsets, end = [], 0
    for word in to_token_list(words, "words"):
        start = text.find(word, end)
        if start < 0:
            raise ValueError(
                gettext(
                    "Cannot find word={word!r} from offset {offset} of text={text!r:.40}. "
                    "Each row's words must occur in its text, in order.",
                    word=word,
                    offset=end,
                    text=text,
                )
            )
        end = start + len(word)
        offsets.append((start, end))
    return offsets


def get_gold_spans(tagged: pd.DataFrame) -> list[list[Span]]:
    """Return the character spans that the tags mark in each row of the table `tagged`."""
    check_tagged(tagged)
    Batch(tagged.words, "tagged.words").check_aligned(Batch(tagged.tags, "tagged.tags"))
    return [
        to_character_spans(spans_of(tags), get_word_offsets(text, words))
        for text, words, tags in zip(tagged.text, tagged.words, tagged.tags, strict=True)
    ]
