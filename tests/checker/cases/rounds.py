"""The rule's values in each round of an input."""

import math
from functools import cache

import solution
from checker.problem import Point, Problem
from solution import Clustering

MAX_ROUND_COUNT = 1000


@cache
def compute_rounds(problem: Problem) -> list[Clustering]:
    rounds: list[Clustering] = []
    solution.kmeans(*problem, tolerance=math.ulp(0.0), on_round=rounds.append)  # until a shift of 0
    return rounds


def list_rounds(problem: Problem) -> list[Clustering]:
    """Return the rounds up to the fixed point; at most n + 1 if `problem` is large."""
    round_limit = problem.n + 1 if problem.is_large else MAX_ROUND_COUNT
    return compute_rounds(problem._replace(n=round_limit))


def get_round(problem: Problem, round_number: int) -> Clustering:
    """Return round `round_number`, counted from 1. The rounds after the last repeat it."""
    return list_rounds(problem)[:round_number][-1]


def get_start(problem: Problem, round_number: int) -> list[Point]:
    """Return the centroids that go into round `round_number`."""
    if round_number == 1:
        return list(problem.points[: problem.k])
    return get_round(problem, round_number - 1).centroids


def list_answers(problem: Problem) -> list[list[int]]:
    """Return the sorted sizes after each round."""
    return [sorted(each.sizes) for each in list_rounds(problem)]
