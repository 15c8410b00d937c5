"""Run each with `python -m tests.benchmarks.NAME`. The docs give their results."""

from tests.benchmarks import timing  # noqa: F401  (it must come before NumPy is imported)
