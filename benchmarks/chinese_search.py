"""Measure the search engine on Chinese: `python -m benchmarks.chinese_search [dev|test]`.

A page is five sentences of uner-zh's training split. The queries come from its gold segmentation.
"""

import random
import sys

import numpy as np
import regex

from nlpcourse import datasets
from nlpcourse.engine import SearchEngine

SENTENCES_PER_PAGE = 5
QUERY_COUNT = 500
RESULT_COUNT = 4
CHINESE_WORD_PATTERN = regex.compile(r"\p{Han}{2,}")
QUERY_TEMPLATES = {
    "Three words with no spaces": "{}{}{}",
    "A question with three words": "请问{}的{}是怎么{}的？",
}


def report_single_word_queries(engine: SearchEngine, pages: list[str], words: set[str]) -> None:
    """Search `engine` for each of `words`, and compare with a substring search of `pages`."""
    hits_by_word = {
        word: {page_id for page_id, page in enumerate(pages) if word in page}
        for word in sorted(filter(CHINESE_WORD_PATTERN.fullmatch, words))
    }
    present_words = [word for word, hits in hits_by_word.items() if hits]
    absent_words = [word for word, hits in hits_by_word.items() if not hits]
    has_word = [
        page_id in hits_by_word[word]
        for word in present_words
        for page_id in engine.search(word, top=RESULT_COUNT).index
    ]
    is_count_exact = [engine.count(word) == len(hits_by_word[word]) for word in present_words]
    has_no_results = [engine.count(word) == 0 for word in absent_words]
    print(f"Top-four results that have the word: {np.mean(has_word):.1%}")
    print(f"Exact counts, of {len(present_words):,} words: {np.mean(is_count_exact):.1%}")
    print(f"No results, of {len(absent_words):,} absent words: {np.mean(has_no_results):.1%}")


def report_three_word_queries(engine: SearchEngine, sentences: list[list[str]]) -> None:
    """Search `engine` for three words of one of `sentences`, and look for that sentence's page."""
    candidates = []
    for index, sentence in enumerate(sentences):
        words = list(filter(CHINESE_WORD_PATTERN.fullmatch, sentence))
        if len(words) >= 3:
            candidates.append((index // SENTENCES_PER_PAGE, words))
    rng = random.Random(0)
    samples = [
        (page_id, rng.sample(words, 3)) for page_id, words in rng.sample(candidates, QUERY_COUNT)
    ]
    for name, template in QUERY_TEMPLATES.items():
        is_retrieved = [
            page_id in engine.search(template.format(*words), top=RESULT_COUNT).index
            for page_id, words in samples
        ]
        print(f"{name}, source page in the top four: {np.mean(is_retrieved):.1%}")


def main(split: str = "test") -> None:
    """Print the results, with single-word queries from `split`: "dev" or "test"."""
    table = datasets.load("uner-zh")
    train = table[table.part == "train"]
    page_ids = np.arange(len(train)) // SENTENCES_PER_PAGE
    pages = train.text.groupby(page_ids).agg("".join).tolist()
    engine = SearchEngine(pages)
    vocabulary = {word for sentence in table.words[table.part == split] for word in sentence}
    report_single_word_queries(engine, pages, vocabulary)
    report_three_word_queries(engine, train.words.tolist())


if __name__ == "__main__":
    main(*sys.argv[1:])
