"""Tiny collections for the problems of chapter 5."""

from dataclasses import dataclass

from nlpcourse.core.i18n import gettext
from nlpcourse.practice.blocks import Block, TextBoxes
from nlpcourse.practice.seeded_random import SeededRandom, require
from nlpcourse.retrieval import Index
from nlpcourse.retrieval.ranking.bm25 import DfKind

THEMES = (
    "tea rice fish soup milk egg bread",
    "cat dog bird fox ant bee owl",
    "rain sun wind snow fog ice cloud",
    "bus train ship taxi bike tram road",
    "red blue green pink grey black white",
    "book pen desk lamp map bag clock",
)


@dataclass(frozen=True)
class Collection:
    documents: dict[int, list[str]]

    @property
    def token_count(self) -> int:
        return sum(map(len, self.documents.values()))

    def build_blocks(self) -> list[Block]:
        return [
            gettext("A collection has these N = {N} documents.", N=len(self.documents)),
            TextBoxes.from_texts(map(" ".join, self.documents.values())),
        ]

    def build_index(self) -> Index:
        return Index({key: " ".join(words) for key, words in self.documents.items()})

    def count_occurrences(self, word: str) -> list[int]:
        """Return the TF of `word` in each document."""
        return [words.count(word) for words in self.documents.values()]

    def find_documents(self, words: list[str]) -> list[int]:
        """Return the ids of the documents that have all the `words`."""
        return [key for key, document in self.documents.items() if set(words) <= set(document)]

    def compute_both_dfs(self, word: str, df: DfKind) -> tuple[int, int]:
        """Return the DF of `word` under the convention `df`, and under the other one."""
        counts = self.count_occurrences(word)
        documents, occurrences = len(counts) - counts.count(0), sum(counts)
        require(occurrences < len(counts))  # so that the IDF is defined under both
        return (documents, occurrences) if df == "documents" else (occurrences, documents)


def generate_collection(
    rng: SeededRandom, N: int, hit_counts: list[int], repeat_count: int, shared_count: int = 0
) -> tuple[Collection, list[str]]:
    """Return a collection of `N` documents, and a query word for each of `hit_counts`.

    Args:
        rng: The source of randomness.
        N: The number of documents.
        hit_counts: How many documents have each query word.
        repeat_count: The extra occurrences of the first word. Later words have at most as many.
        shared_count: The minimum number of documents that have every query word.
    """
    vocabulary = rng.permutation(rng.choice(THEMES).split())
    query_words, other_words = vocabulary[: len(hit_counts)], vocabulary[len(hit_counts) :]
    documents: dict[int, list[str]] = {document_id: [] for document_id in range(1, N + 1)}
    shared_ids = rng.sample(documents, shared_count)
    other_ids = [document_id for document_id in documents if document_id not in shared_ids]
    for word, hit_count in zip(query_words, hit_counts, strict=True):
        hit_ids = shared_ids + rng.sample(other_ids, hit_count - shared_count)
        for document_id in hit_ids + [rng.choice(hit_ids) for _ in range(repeat_count)]:
            documents[document_id].append(word)
        repeat_count = rng.randint(0, repeat_count)
    for document_id, words in documents.items():
        padding = rng.sample(other_words, max(rng.randint(2, 5) - len(words), 0))
        documents[document_id] = rng.permutation(words + padding)
    require(len({" ".join(sorted(words)) for words in documents.values() if words}) == N)
    return Collection(documents), query_words
