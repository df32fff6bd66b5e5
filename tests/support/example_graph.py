"""The graph of the figure in Wikipedia's article on PageRank. Page A is dangling."""

_TARGETS_BY_SOURCE = {
    **{"B": "C", "C": "B", "D": "AB", "E": "BDF", "J": "E", "K": "E"},
    **dict.fromkeys("FGHI", "BE"),
}
WIKIPEDIA_LINKS = [
    (source, target) for source, targets in _TARGETS_BY_SOURCE.items() for target in targets
]
