"""The samples, and seeded generators named for the shape of their problems."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from checker.cases.rounds import list_answers
from checker.problem import DIMENSION, Problem, parse_problem

SAMPLE_DIRECTORY = Path(__file__).resolve().parents[3] / "samples"
# k and the points (x, y) of problems with an empty cluster. A comment gives each round's sizes.
EMPTY_CLUSTER_PROBLEMS = (
    # From the start: 2 6 0, 3 5 0, 2 3 3, 2 2 4, 2 1 5
    (3, [(14, 8), (17, 31), (14, 8), (7, 41), (40, 17), (31, 112), (24, 53), (1, 31)]),
    # After having members: 1 4 3, 4 4 0, 5 3 0, 4 3 1, 3 3 2, 2 3 3
    (3, [(28, 18), (25, 13), (23, 22), (24, 22), (4, 9), (3, 15), (4, 7), (27, 1)]),
    # Both, and two at once: 6 0 3 0, 0 6 3 0, 0 1 2 6, 1 1 2 5, 4 1 2 2
    (4, [(16, 12), (16, 12), (17, 7), (16, 12), (1, 4), (17, 20), (20, 8), (1, 7), (15, 13)]),
    # With a tie for it in round 2: 3 0 5, 1 3 4
    (3, [(x, 1) for x in (10, 10, 14, 13, 21, 16, 16, 1)]),
)
# A tie in single precision only. On decimal ties, 80-bit numbers round as single precision does.
SINGLE_PRECISION_TIE = Problem.from_rows([[0], [2], [0], [1.00000001]], 2, 1)


def read_samples() -> list[Problem]:
    return [parse_problem(path.read_text()) for path in sorted(SAMPLE_DIRECTORY.glob("*.in"))]


def generate_uniform(rng: Random, k: int, m: int, n: int, low: int, high: int) -> Problem:
    """Coordinates from `low` to `high`, with two decimals."""
    rows = ([rng.randint(100 * low, 100 * high) / 100 for _ in range(DIMENSION)] for _ in range(m))
    return Problem.from_rows(rows, k, n)


def generate_small_integers(rng: Random) -> Problem:
    """Few distinct values, which give exact ties, duplicates and empty clusters."""
    width, height = rng.choice(((9, 1), (5, 3), (30, 1)))
    rows = [(rng.randint(1, width), rng.randrange(height)) for _ in range(rng.randint(5, 10))]
    return Problem.from_rows(rows, rng.randint(2, 4), rng.choice((2, 3, 20)))


def generate_empty_cluster_problems() -> Iterator[Problem]:
    """A cluster is empty at each position, while others move, and gets points later."""
    for k, pairs in EMPTY_CLUSTER_PROBLEMS:
        rows = [(x, y, x + 5, y + 9) for x, y in pairs]
        for offset in range(k):
            problem = Problem.from_rows(rows[offset:k] + rows[:offset] + rows[k:], k, 1)
            answers = list_answers(problem)
            last_empty = max(n for n, sizes in enumerate(answers, start=1) if 0 in sizes)
            # Every n for the original start; for a rotation of it, the two around the refill.
            for n in (last_empty, last_empty + 1) if offset else range(1, len(answers) + 1):
                yield problem._replace(n=n)


def generate_decimal_tie(rng: Random) -> Problem:
    """A point that is equidistant from two centroids in decimal arithmetic, in round 1 or 2."""
    if rng.random() < 0.5:
        center, offsets = (rng.choices(range(100), k=DIMENSION) for _ in range(2))
        first = [(x + offset) / 100 for x, offset in zip(center, offsets, strict=True)]
        rng.shuffle(offsets)
        second = [(x - offset) / 100 for x, offset in zip(center, offsets, strict=True)]
        # The repeated point makes the sorted sizes depend on the cluster that `center` joins.
        return Problem.from_rows([first, second, first, [x / 100 for x in center]], 2, 1)
    while True:  # until a value is midway between the two means of round 1
        values = rng.choices(range(20), k=rng.randint(7, 12))
        near = [x for x in values if abs(x - values[0]) < abs(x - values[1])]
        far = [x for x in values if abs(x - values[0]) > abs(x - values[1])]
        if near and (sum(near) / len(near) + sum(far) / len(far)) / 2 in values:
            return Problem.from_rows([[x / 10] for x in values], 2, 2)


def build_shift_problem(gap: float, shift: float, other_shift: float, other_size: int) -> Problem:
    """Round 1 moves centroids at 0 and `gap` left by the shifts; round 2 would move a point.

    That point starts just inside cluster 0. Rounding can at most make it a tie, which cluster 0
    gets too, so the output depends only on whether the loop stops after round 1.
    """
    boundary_point = gap / 2 - shift / 4  # round 1 moves the boundary left by shift / 2 or more
    balancing_value = -boundary_point - 3 * shift  # makes the mean of cluster 0 equal to -shift
    other_members = [gap] * (other_size - 1) + [gap - other_shift * other_size]
    first_member, *later_members = other_members
    values = [0, first_member, boundary_point, balancing_value, *later_members]
    return Problem.from_rows([[round(x, 12)] for x in values], 2, 9)


def generate_small_shift_problems() -> Iterator[Problem]:
    """Round 1 has a squared shift of 6.4e-5, so a threshold of 1e-4 stops too early."""
    return (build_shift_problem(1, 8e-3, 0, other_size) for other_size in (1, 3, 4))


def generate_tiny_shift_problems() -> Iterator[Problem]:
    for other_size in (1, 3, 4):
        # Squared shifts just above 1e-8; just below it; below it, but not in sum; below 1e-16.
        yield build_shift_problem(1, 1.2e-4, 0, other_size)
        yield build_shift_problem(1, 8e-5, 0, other_size)
        yield build_shift_problem(1, 8e-5, 8e-5, other_size + 2)
        yield build_shift_problem(0.002, 4e-9, 0, other_size)
