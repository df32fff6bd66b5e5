"""Data and models that the extraction tests share. Tests must not modify them."""

from functools import cache

from nlpcourse import datasets
from nlpcourse.extraction import CRF, HMMExtractor

TRAIN, TEST = datasets.parts(datasets.load("announcements"))
START = [0.6, 0.4]
TRANSITIONS = [[0.7, 0.3], [0.4, 0.6]]
EMISSIONS = [[0.9, 0.1], [0.2, 0.8]]


@cache
def train_default_crf():
    return CRF().fit(TRAIN.words, TRAIN.tags)


@cache
def train_default_hmm_extractor():
    return HMMExtractor().fit(TRAIN.words, TRAIN.tags)
