"""Run a program within the judge's limits."""
