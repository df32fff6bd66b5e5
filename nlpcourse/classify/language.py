"""Language identification: a Bayes classifier over characters that can reject a text."""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any, Self

import numpy as np
import pandas as pd

from nlpcourse.classify.bayes import Prior
from nlpcourse.classify.loanwords import LoanwordModel
from nlpcourse.classify.messages import Message, Messages, encode_labels, get_texts
from nlpcourse.classify.ngram_bayes import BayesClassifier
from nlpcourse.classify.scripts import is_mixed_script
from nlpcourse.core.arrays import FloatArray
from nlpcourse.core.i18n import gettext
from nlpcourse.lm import KneserNey, Smoother, surprise
from nlpcourse.text import characters

UNSURE = "unsure"
MIN_TRAINING_LETTERS = 20  # in each language
MARGIN_BITS = 1  # per letter: a new topic adds less surprise than this, and a new language more
MAX_SEGMENT_LENGTH = 200  # characters, when a training text is split for `usual`


@dataclass(frozen=True)
class Strangeness:
    """A text's surprise under its predicted language's model, in bits per letter.

    Args:
        language: The predicted language.
        bits: The mean surprise of the text, or None if none of its letters occurred in training.
        usual: The mean surprise of held-out text in that language.
        limit: The threshold above which the text is rejected.
    """

    language: Any
    bits: float | None
    usual: float
    limit: float

    @property
    def is_too_strange(self) -> bool:
        """Whether the text has no known letter, or `bits` exceeds `limit`."""
        return self.bits is None or self.bits > self.limit


class LanguageIdentifier(BayesClassifier):
    """A Bayes classifier over character n-grams, which can also answer "unsure".

    The prior is uniform, and a text may begin in the middle of a word. A language may borrow
    words in another script, so "我在用Python写作业" is Chinese.

    Args:
        order: The n of the character n-gram models.
        smoothing: The smoother of every model. The default is `KneserNey(0.9)`.
    """

    def __init__(self, order: int = 5, smoothing: Smoother | None = None) -> None:
        super().__init__(order, smoothing or KneserNey(0.9), characters, start="lower")

    def _fit(self, messages: Messages, labels: list[Any]) -> None:
        texts = get_texts(messages)
        y, languages = encode_labels(labels, len(texts))
        self._training_texts = [
            " ".join(compress(texts, y == class_index)) for class_index in range(len(languages))
        ]
        for language, text in zip(languages, self._training_texts, strict=True):
            _check_letter_count(language, text)
        self._fixed_prior = dict.fromkeys(languages, 1 / len(languages))
        self.__dict__.pop("usual", None)  # invalidate the cached property
        super()._fit(texts, labels)
        self._loanwords = LoanwordModel(self._training_texts)

    def token_logs(self, messages: Messages) -> list[FloatArray]:
        """Return ln P(character | language) for `messages`, with loanwords scored as such.

        Returns:
            For each message, an array of shape (character_count, language_count).
        """
        texts = get_texts(messages)
        return [
            self._loanwords.rescore(characters(text), log_probabilities)
            if is_mixed_script(text)
            else log_probabilities
            for text, log_probabilities in zip(texts, super().token_logs(texts), strict=True)
        ]

    def log_likelihoods(self, messages: Messages) -> FloatArray:
        """Return ln P(message | language) for `messages`: shape (message_count, language_count)."""
        texts = get_texts(messages)
        log_likelihoods = super().log_likelihoods(texts)
        mixed_indices = [index for index, text in enumerate(texts) if is_mixed_script(text)]
        if mixed_indices:
            rescored = self.token_logs([texts[index] for index in mixed_indices])
            log_likelihoods[mixed_indices] = [rows.sum(axis=0) for rows in rescored]
        return log_likelihoods

    def token_probabilities(self, message: Message) -> pd.DataFrame:
        """Return the factors of P(`message` | language), with a row per scored character."""
        (text,) = get_texts([message])
        if not is_mixed_script(text):
            return super().token_probabilities(message)
        (log_probabilities,) = self.token_logs([text])
        scored_indices = np.flatnonzero(log_probabilities.any(axis=1))
        tokens = pd.Index(characters(text), name="token").take(scored_indices)
        return pd.DataFrame(np.exp(log_probabilities[scored_indices]), tokens, self.classes)

    def using(
        self,
        smoothing: Smoother | None = None,
        *,
        order: int | None = None,
        prior: Prior | None = None,
    ) -> Self:
        """Return an identifier that shares these counts, with another `smoothing`, `order` or
        `prior`, as in `BayesClassifier.using`.
        """
        identifier = super().using(smoothing, order=order, prior=prior)
        identifier.__dict__.pop("usual", None)  # invalidate the cached property
        return identifier

    @cached_property
    def usual(self) -> pd.DataFrame:
        """Each language's surprise per letter of its own: the `mean`, and the standard deviation
        as `spread`.

        They are measured with a second classifier, which is trained with every fifth segment of
        each text held out.
        """
        languages = self._require_classes()
        splits = list(map(_split_held_out, self._training_texts))
        order, smoothing = self._prototype.order, self._prototype.smoothing
        classifier = BayesClassifier(order, smoothing, characters, start="lower")
        classifier.fit([training_text for training_text, _ in splits], languages)
        rows = []
        for language, (_, held_out_text) in zip(languages, splits, strict=True):
            bits = _compute_letter_surprises(classifier, language, held_out_text)
            rows.append((bits.mean(), bits.std()) if len(bits) else (np.inf, 0))
        return pd.DataFrame(rows, languages, ["mean", "spread"])

    def strangeness(self, text: str) -> Strangeness:
        """Return the surprise of `text` in its predicted language, and the limit for rejection."""
        (language,) = self.predict([text])
        language_index = self.classes.tolist().index(language)
        letters = list(filter(str.isalpha, characters(text)))
        bits = _compute_letter_surprises(self, language, text)
        if is_mixed_script(text):  # a loanword is no evidence of how well the language fits
            is_native = ~self._loanwords.find_borrowed(letters, language_index)
            letters, bits = list(compress(letters, is_native)), bits[is_native]
        held_out_mean, standard_deviation = self.usual.to_numpy()[language_index]
        standard_error = standard_deviation / np.sqrt(max(len(bits), 1))  # larger for a short text
        limit = held_out_mean + MARGIN_BITS + standard_error
        vocabulary = self.models[language].counts.vocabulary
        has_known_letter = any(letter in vocabulary for letter in letters)
        mean_bits = float(bits.mean()) if has_known_letter else None
        return Strangeness(language, mean_bits, held_out_mean, limit)

    def identify(self, text: str) -> Any:
        """Return the language of `text`, or "unsure" if it resembles no training language."""
        strangeness = self.strangeness(text)
        return UNSURE if strangeness.is_too_strange else strangeness.language


def _check_letter_count(language: Any, text: str) -> None:
    letter_count = sum(map(str.isalpha, text))
    if letter_count < MIN_TRAINING_LETTERS:
        raise ValueError(
            gettext(
                "Each language needs at least {minimum} letters, but the messages with the label "
                "{label!r} have {letter_count}. Add more text in that language.",
                minimum=MIN_TRAINING_LETTERS,
                label=language,
                letter_count=letter_count,
            )
        )


def _split_held_out(text: str) -> tuple[str, str]:
    """Return `(training_text, held_out_text)`, with the third of every five segments held out."""
    length = min(len(text) // 5, MAX_SEGMENT_LENGTH)
    segments = [text[offset : offset + length] for offset in range(0, len(text), length)]
    held_out_text = " ".join(segments[2::5])
    del segments[2::5]
    return "".join(segments), held_out_text


def _compute_letter_surprises(classifier: BayesClassifier, language: Any, text: str) -> FloatArray:
    """Return the surprise in bits at each letter, even an unknown one. Skip other characters."""
    model, tokens = classifier.models[language], characters(text)
    encoded = model.counts.encode([tokens])
    is_letter = np.zeros(len(encoded.ids), dtype=bool)
    is_letter[encoded.padding : -1] = [token.isalpha() for token in tokens]
    return surprise(model.smoothing.probabilities(model.evidence_at(encoded, is_letter)))
