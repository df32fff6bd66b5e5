"""Train CRFsuite with the same features and prior as our CRF."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import pycrfsuite

from nlpcourse.extraction import Feature
from nlpcourse.extraction.crf.features import build_feature_matrix
from nlpcourse.extraction.sequence.batch import Batch
from nlpcourse.text import Vocabulary


class TrainingLog(NamedTuple):
    """The loss after each iteration, and the size of the model."""

    losses: list[float]
    weight_count: int


def extract_feature_names(
    sentences: pd.Series, features: Sequence[Feature]
) -> list[list[list[str]]]:
    """Return, for each token of each of `sentences`, the names of its active `features`."""
    batch, vocabulary = Batch(sentences), Vocabulary()
    X = build_feature_matrix(batch, features, vocabulary, extend_vocabulary=True)
    names = vocabulary.tokens(X.indices.tolist())
    return batch.split([names[start:end] for start, end in pairwise(X.indptr)])


def build_trainer(tagged: pd.DataFrame, features: Sequence[Feature], penalty: float) -> Any:
    """Return a CRFsuite trainer for the table `tagged`, with our CRF's `features` and `penalty`."""
    parameters = {"c2": penalty / 2, "feature.possible_transitions": 1}
    trainer = pycrfsuite.Trainer("lbfgs", parameters, verbose=False)
    sequences = extract_feature_names(tagged.words, features)
    for sequence, tags in zip(sequences, tagged.tags, strict=True):
        trainer.append(sequence, tags)
    return trainer


def train_model(trainer: Any, max_iterations: int, model_path: Path) -> TrainingLog:
    """Run `trainer` for up to `max_iterations`, and write the model to `model_path`."""
    trainer.set("max_iterations", max_iterations)
    trainer.train(str(model_path))
    log = trainer.logparser
    return TrainingLog([entry["loss"] for entry in log.iterations], log.featgen_num_features)
