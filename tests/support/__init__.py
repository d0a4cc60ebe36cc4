"""Process helpers, reader helpers and data set generators of the tests of `solution.py`."""
