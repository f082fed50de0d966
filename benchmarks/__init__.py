"""`python -m benchmarks` measures plangate beside its peers; see `docs/performance.md`."""
