"""Helpers and data sets of the tests of `solution.py`."""
