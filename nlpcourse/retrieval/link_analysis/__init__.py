"""Link analysis: PageRank and HITS."""
