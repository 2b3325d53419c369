"""Times arules-sql beside its peers. `python -m benchmarks --help` says how."""
