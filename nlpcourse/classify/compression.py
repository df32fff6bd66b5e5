"""Classification by compression: a message compresses best after text that is similar to it."""

import math
import zlib
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd

from nlpcourse.classify.base import Classifier
from nlpcourse.classify.messages import Messages, encode_labels, get_texts
from nlpcourse.core.arrays import FloatArray
from nlpcourse.text import normalise

# zlib searches the previous 32,500 bytes or so, which must hold a window and a chunk of a message.
MAX_WINDOW_BYTES = 30_000
MIN_WINDOW_BYTES = 1_000
CHUNK_BYTES = 2_000


class CompressionClassifier(Classifier):
    """A classifier that predicts the class after whose training text a message compresses best.

    Each class's text is split into windows that zlib can search, and a message's cost is the mean
    over them. A small class shortens every window, since any text improves compression a little.
    """

    def _fit(self, messages: Messages, labels: list[Any]) -> None:
        texts = get_texts(messages)
        y, self._classes = encode_labels(labels, len(texts))
        self._log_prior = np.log(np.bincount(y) / len(y))
        corpora = [
            b"".join(map(_encode_text, compress(texts, y == class_index)))
            for class_index in range(len(self._classes))
        ]
        window_bytes = max(min(MAX_WINDOW_BYTES, *map(len, corpora)), MIN_WINDOW_BYTES)
        self._class_windows = [_split_into_windows(corpus, window_bytes) for corpus in corpora]

    def extra_bytes(self, messages: Messages) -> pd.DataFrame:
        """Return the compressed size of each of `messages` after each class's training text.

        Returns:
            A row per message and a column per class: the mean size in bytes over its windows.
        """
        classes = self._require_classes()
        encoded_messages = list(map(_encode_text, get_texts(messages)))
        mean_sizes = [
            np.mean([_count_extra_bytes(window, encoded_messages) for window in windows], axis=0)
            for windows in self._class_windows
        ]
        return pd.DataFrame(np.column_stack(mean_sizes), columns=classes)

    def scores(self, messages: Messages) -> FloatArray:
        """Return ln P(c) + ln 256⁻ⁿ for `messages`, where n is the compressed size in bytes.

        Returns:
            An array of shape (message_count, class_count).
        """
        scores: FloatArray = -np.log(256) * self.extra_bytes(messages).to_numpy() + self._log_prior
        return scores


def _encode_text(text: str) -> bytes:
    return f"{normalise(text)}\n".encode(errors="replace")


def _split_into_windows(corpus: bytes, window_bytes: int) -> list[bytes]:
    """Cover `corpus` with the fewest evenly spaced windows of `window_bytes`. They may overlap."""
    window_count = math.ceil(len(corpus) / window_bytes)
    offsets = np.linspace(0, max(len(corpus) - window_bytes, 0), window_count).astype(int)
    return [corpus[offset : offset + window_bytes] for offset in offsets]


def _count_extra_bytes(window: bytes, messages: list[bytes]) -> list[int]:
    """Return the compressed size of each of `messages` after `window`."""
    compressor = zlib.compressobj(zlib.Z_BEST_COMPRESSION, zdict=window)
    empty_size = _measure_compressed_size(compressor, b"")
    return [
        sum(
            _measure_compressed_size(compressor, message[start : start + CHUNK_BYTES]) - empty_size
            for start in range(0, len(message), CHUNK_BYTES)
        )
        for message in messages
    ]


def _measure_compressed_size(compressor: Any, data: bytes) -> int:
    """Return the size of `data` compressed by a copy of `compressor`, which stays reusable."""
    compressor = compressor.copy()
    return len(compressor.compress(data) + compressor.flush())
