"""Text classification: Bayes' rule over language models, and learning from features."""

from nlpcourse.classify.compression import CompressionClassifier
from nlpcourse.classify.evaluation import confusion_matrix, cross_validate, metrics
from nlpcourse.classify.feature_selection import mutual_information
from nlpcourse.classify.features import Features
from nlpcourse.classify.language import LanguageIdentifier
from nlpcourse.classify.logistic import LogisticRegression
from nlpcourse.classify.metadata import message_metadata
from nlpcourse.classify.naive_bayes import NaiveBayes
from nlpcourse.classify.ngram_bayes import BayesClassifier

__all__ = [
    "BayesClassifier",
    "CompressionClassifier",
    "Features",
    "LanguageIdentifier",
    "LogisticRegression",
    "NaiveBayes",
    "confusion_matrix",
    "cross_validate",
    "message_metadata",
    "metrics",
    "mutual_information",
]
