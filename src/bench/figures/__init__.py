"""Measures the figures of docs/benchmarks.md, and writes its tables. reproduce.py is the command."""
