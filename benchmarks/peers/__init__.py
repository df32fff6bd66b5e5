"""Speed comparisons of our algorithms with other libraries, on the same workload in one run."""
