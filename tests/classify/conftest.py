import pytest

from nlpcourse import datasets
from nlpcourse.classify import (
    BayesClassifier,
    CompressionClassifier,
    LanguageIdentifier,
    LogisticRegression,
    NaiveBayes,
)


@pytest.fixture(params=[NaiveBayes, BayesClassifier, LogisticRegression, CompressionClassifier])
def classifier_class(request):
    return request.param


@pytest.fixture(scope="session")
def identifier():
    sample = datasets.load("languages")
    return LanguageIdentifier().fit(sample.text, sample.language)


@pytest.fixture
def messages():
    return datasets.load("messages")
