"""Benchmarks. Run them from the checkout, on an otherwise idle machine."""
