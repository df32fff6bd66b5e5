"""Time the search box per keystroke: `python -m benchmarks.search_box [DIRECTORY...]`.

A keystroke's latency is the kernel's whole redraw, without the browser.
"""

import random
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from benchmarks.tables import print_header, print_row
from nlpcourse import datasets, explore
from nlpcourse.text import words

QUERY_COUNT = 40
QUERY_WORD_COUNT = 4


def sample_queries(documents: list[str]) -> Iterator[str]:
    """Yield random n-grams of `documents`, each with at most one character deleted."""
    rng = random.Random(0)
    for tokens in map(words, rng.choices(documents, k=QUERY_COUNT)):
        start = rng.randrange(max(len(tokens) - QUERY_WORD_COUNT, 1))
        query = " ".join(tokens[start : start + QUERY_WORD_COUNT])
        deletion_offset = rng.randrange(len(query) + 1)
        yield query[:deletion_offset] + query[deletion_offset + 1 :]


def report_collection(name: str, load_collection: Callable[[], datasets.Collection]) -> None:
    """Print the row `name`. Its start-up time includes the call of `load_collection`."""
    start_time = time.perf_counter()
    collection = load_collection()
    explorer = explore.search_engine(collection, query="")
    startup_seconds = time.perf_counter() - start_time
    latencies = []
    for query in sample_queries(collection.documents.tolist()):
        for length in range(1, len(query) + 1):
            start_time = time.perf_counter()
            explorer.set(typed=query[:length])
            latencies.append(1000 * (time.perf_counter() - start_time))
            if explorer.error:
                raise explorer.error
    sizes = f"{len(collection.documents):,}", f"{len(collection.links):,}"
    timings = startup_seconds, *np.percentile(latencies, [50, 99])
    print_row(name, *sizes, *(f"{timing:.1f}" for timing in timings))


def main(directories: list[str]) -> None:
    """Print a row for each of three datasets, and for each of `directories`."""
    print_header(
        "Collection", "Pages", "Links", "Ready (s)", "Median key (ms)", "99th percentile (ms)"
    )
    for name in ("web", "cacm"):
        report_collection(name, partial(datasets.load, name))
    report_collection("sotu", lambda: datasets.Collection(datasets.load("sotu").text))
    for directory in directories:
        report_collection(directory, partial(datasets.read_collection, directory))


if __name__ == "__main__":
    main(sys.argv[1:])
