"""Drive the solver's searches, and compare its result with the reference."""

import reference
import solution

SEARCHES = ["scalar", "pypy", "bit-sliced"]  # the names that force_search takes


def find_mismatched_fields(points, k, max_rounds, expected=None, **options):
    """Return the names of the fields that differ from `expected`, by default the reference's.

    `repr` distinguishes 0.0 from -0.0.
    """
    actual = solution.kmeans(points, k, max_rounds, **options)
    fields = (expected or reference.kmeans(points, k, max_rounds, **options))._asdict()
    return [name for name in fields if repr(getattr(actual, name)) != repr(fields[name])]


def force_search(monkeypatch, name):
    """Make the solver use the search `name` whatever the point count."""
    monkeypatch.setattr(solution, "IS_PYPY", name == "pypy")
    monkeypatch.setattr(solution, "MIN_BIT_SLICED_POINTS", 4 if name == "bit-sliced" else 10**9)


def create_searches(points, k):
    return list(solution.create_searches(list(zip(*points)), k))


def run_round(searches, state):
    """Return the state after one more round."""
    moves = [move for search in searches for move in search.find_moves(state)]
    return solution.update_clusters(state, moves)
