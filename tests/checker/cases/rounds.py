"""The rule's values in each round of an input."""

from functools import cache
from typing import NamedTuple

from checker.problem import Point, Problem, run_kmeans

MAX_ROUND_COUNT = 1000


class Round(NamedTuple):
    start: list[Point]  # the centroids that go into the round
    labels: list[int]
    sizes: list[int]
    centroids: list[Point]
    shift: float


@cache
def list_rounds(points: tuple[Point, ...], k: int) -> list[Round]:
    """Return the rounds up to the first that moves no centroid, whatever n and the threshold."""
    rounds: list[Round] = []
    start = list(points[:k])
    while not rounds or (rounds[-1].shift and len(rounds) < MAX_ROUND_COUNT):
        result = run_kmeans(Problem(points, k, 1), start)
        rounds.append(Round(start, result.labels, result.sizes, result.centroids, result.shift))
        start = result.centroids
    return rounds


def get_round(problem: Problem, round_number: int) -> Round:
    """Return round `round_number`, counted from 1. The rounds after the last repeat it."""
    rounds = list_rounds(problem.points, problem.k)
    return rounds[min(round_number, len(rounds)) - 1]


def list_answers(problem: Problem) -> list[list[int]]:
    """Return the sorted sizes after each round."""
    return [sorted(each.sizes) for each in list_rounds(problem.points, problem.k)]
