"""One input: its text and its solution."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cache
from typing import NamedTuple, Protocol, Self, cast

import reference
import solution

DIMENSION = 4
ORIGIN = (0.0,) * DIMENSION
MAX_REFERENCE_DISTANCE_COUNT = 4000  # in one round
LINE_BREAK = "\n"  # a token, so that the comparison of two outputs includes their lines

type Point = tuple[float, ...]
type Tokens = tuple[str, ...]


class Problem(NamedTuple):
    points: tuple[Point, ...]
    k: int
    n: int

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[float]], k: int, n: int) -> Self:
        """Pad each row with zeros to four coordinates."""
        padded_rows = ([*row, *[0] * (DIMENSION - len(row))] for row in rows)
        return cls(tuple(tuple(map(float, row)) for row in padded_rows), k, n)

    @property
    def m(self) -> int:
        return len(self.points)

    @property
    def is_large(self) -> bool:
        """Whether plain loops take too long. Only an input of the user's can be large."""
        return self.m * self.k > MAX_REFERENCE_DISTANCE_COUNT

    @property
    def magnitude(self) -> float:
        return max(abs(x) for point in self.points for x in point)


class Solution(Protocol):
    labels: list[int]
    sizes: list[int]
    centroids: list[Point]
    rounds: int
    shift: float


def parse_problem(text: str) -> Problem:
    return Problem.from_rows(*reference.parse_problem(text))


def format_decimal(value: float) -> str:
    """Return the shortest text without an exponent that reads back as `value`."""
    return f"{Decimal(repr(value + 0.0)).normalize():f}"  # adding 0.0 turns -0.0 into 0.0


@cache
def format_problem(problem: Problem) -> str:
    rows = (" ".join(map(format_decimal, point)) for point in problem.points)
    return "\n".join([f"{problem.k} {problem.m} {problem.n}", *rows, ""])


def get_problem_size(problem: Problem) -> tuple[int, ...]:
    """Return a sort key that is less for a problem that is simpler to read."""
    return problem.m, problem.k, len(format_problem(problem)), problem.n


def run_kmeans(problem: Problem, start: list[Point] | None = None) -> Solution:
    kmeans = solution.kmeans if problem.is_large else reference.kmeans
    return cast(Solution, kmeans(*problem, start=start))


@cache
def solve_problem(problem: Problem) -> Solution:
    return run_kmeans(problem)


def compute_expected_output(problem: Problem) -> Tokens:
    return tuple(map(str, sorted(solve_problem(problem).sizes)))
