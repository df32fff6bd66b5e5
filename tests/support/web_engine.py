"""The sample web and its search engine, built once for all the tests that only read them."""

from nlpcourse import datasets
from nlpcourse.engine import SearchEngine

WEB = datasets.load("web")
WEB_ENGINE = SearchEngine(WEB.documents, WEB.links)
