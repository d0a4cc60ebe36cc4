"""Step probes: well-conditioned inputs built so that a fault shows in the round where it is."""

from collections.abc import Callable
from functools import cache, partial
from random import Random

import reference
from checker.cases import generators
from checker.cases.levels import generate_problems, is_well_conditioned
from checker.cases.rounds import get_round, list_answers
from checker.problem import DIMENSION, Point, Problem

ROUND_COUNT = 4
# k, m, and the least and greatest coordinate. An integer variable shows in the small ranges, and
# a confusion of k with 4 shows unless they are equal.
SHAPES = (
    *((3, 18, 0, 1), (2, 17, -8, 8), (5, 26, 0, 10), (3, 19, -2, 2)),
    *((4, 22, -9, 9), (2, 20, 0, 3), (6, 30, -1, 1), (3, 21, 1, 14)),
    *((5, 27, -7, 7), (3, 16, 0, 9), (2, 19, -1, 1), (4, 25, 0, 2)),
)
AXIS_SHAPES = ((2, 15), (3, 17), (3, 20))
BOUNDARY_CANDIDATE_COUNT = 8


def compute_relative_gap(centroids: tuple[Point, ...], point: Point) -> float:
    least, second, *_ = sorted(reference.compute_squared_distance(point, c) for c in centroids)
    return 1 - least / second if second else 0


def generate_near_boundaries(rng: Random, k: int, m: int, low: int, high: int) -> Problem:
    """Every second point is near a boundary of round 1, where a small error moves it."""
    points = list(generators.generate_uniform(rng, k, m, ROUND_COUNT, low, high).points)
    compute_gap = partial(compute_relative_gap, tuple(points[:k]))
    for index in range(m - 1, k - 1, -2):
        candidates = generators.generate_uniform(rng, k, BOUNDARY_CANDIDATE_COUNT, 1, low, high)
        points[index] = min(candidates.points, key=compute_gap)
    return Problem(tuple(points), k, ROUND_COUNT)


def generate_one_axis(rng: Random, k: int, m: int) -> Problem:
    points = generators.generate_uniform(rng, k, m, ROUND_COUNT, -5, 5).points
    return Problem.from_rows((point[:1] for point in points), k, ROUND_COUNT)


def is_probe(problem: Problem) -> bool:
    """Return whether each round has another answer, so that an output identifies its round."""
    answers = set(map(tuple, list_answers(problem)[:ROUND_COUNT]))
    return len(answers) == ROUND_COUNT and is_well_conditioned(problem)


def find_probe(generate: Callable[..., Problem], shape: tuple[int, ...]) -> Problem:
    candidates = generate_problems(lambda rng: generate(rng, *shape), f"probe {shape}")
    return next(filter(is_probe, candidates))


@cache
def build_round_probes() -> list[Problem]:
    """Return each probe with n = 1 to ROUND_COUNT, one probe after the other."""
    probes = (find_probe(generate_near_boundaries, shape) for shape in SHAPES)
    return [probe._replace(n=n) for probe in probes for n in range(1, ROUND_COUNT + 1)]


@cache
def build_axis_probes(n: int) -> list[list[Problem]]:
    """Return, for each axis, the same values on that axis alone."""
    probes = [find_probe(generate_one_axis, shape) for shape in AXIS_SHAPES]
    return [
        [Problem.from_rows(([*[0] * axis, p[0]] for p in points), k, n) for points, k, _ in probes]
        for axis in range(DIMENSION)
    ]


def build_label_probe(problem: Problem) -> Problem:
    """Return an input whose only round gives, by a wide margin, the labels of `problem`.

    Its first k points are its centroids, so their labels in `problem` must be 0 to k - 1.
    """
    labels = get_round(problem, problem.n).labels
    return Problem.from_rows(([3 * label + 1] * DIMENSION for label in labels), problem.k, 1)


def has_label_probe(problem: Problem) -> bool:
    return get_round(problem, problem.n).labels[: problem.k] == list(range(problem.k))
