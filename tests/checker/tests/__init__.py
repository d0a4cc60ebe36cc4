"""The tests of the checker."""
