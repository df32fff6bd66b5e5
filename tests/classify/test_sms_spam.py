"""Scores on the SMS spam benchmark."""

import pytest
from sklearn import linear_model, naive_bayes
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline

from benchmarks.results import build_spam_filter
from nlpcourse import datasets
from nlpcourse.classify import LogisticRegression, NaiveBayes, metrics

pytestmark = pytest.mark.full_size


@pytest.mark.parametrize(
    ("classifier", "reference", "expected_accuracy", "expected_f1"),
    [
        (NaiveBayes(), naive_bayes.MultinomialNB(), 0.9845, 0.941),
        (LogisticRegression(), linear_model.LogisticRegression(), 0.9855, 0.944),
    ],
)
def test_predictions_match_scikit_learn(classifier, reference, expected_accuracy, expected_f1):
    train, test = datasets.hold_out(datasets.load("sms-spam"))
    pipeline = make_pipeline(CountVectorizer(token_pattern=r"\w+"), reference)
    predicted = classifier.fit(train.text, train.label).predict(test.text)
    assert predicted == list(pipeline.fit(train.text, train.label).predict(test.text))
    scores = metrics(test.label, predicted, "spam")
    assert (round(scores.accuracy, 4), round(scores.f1, 3)) == (expected_accuracy, expected_f1)


def test_f1_with_the_best_features():
    train, test = datasets.hold_out(datasets.load("sms-spam"))
    predicted = build_spam_filter().fit(train, train.label).predict(test)
    assert metrics(test.label, predicted, "spam").f1 >= 0.96
