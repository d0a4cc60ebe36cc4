"""One input: its text and its solution."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cache
from typing import NamedTuple, Self, cast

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


def parse_problem(text: str) -> Problem:
    return Problem.from_rows(*reference.parse_problem(text))


def format_decimal(value: float) -> str:
    """Return the shortest text without an exponent that reads back as `value`."""
    text = repr(value + 0.0)  # adding 0.0 turns -0.0 into 0.0
    return f"{Decimal(text):f}" if "e" in text else text.removesuffix(".0")


def format_problem(problem: Problem) -> str:
    rows = (" ".join(map(format_decimal, point)) for point in problem.points)
    return "\n".join([f"{problem.k} {problem.m} {problem.n}", *rows, ""])


def get_problem_size(problem: Problem) -> tuple[int, ...]:
    """Return a sort key that is less for a problem that is simpler to read."""
    text_length = 0 if problem.is_large else len(format_problem(problem))
    return problem.m, problem.k, text_length, problem.n


@cache
def solve_problem(problem: Problem) -> solution.Clustering:
    kmeans = solution.kmeans if problem.is_large else reference.kmeans
    return cast(solution.Clustering, kmeans(*problem))  # the reference has the fields that we read


def compute_expected_output(problem: Problem) -> Tokens:
    return tuple(map(str, sorted(solve_problem(problem).sizes)))
