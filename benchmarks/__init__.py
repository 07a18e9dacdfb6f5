"""Timings of the product beside its peers. `python -m benchmarks --help` lists them."""
