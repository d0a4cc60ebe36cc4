"""K-Means with its mistakes as parameters. With the default parameters it follows the rule."""

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple, Self

import reference
from checker.catalogue.arithmetic import Distance, Mean, add_in_order, build_mean
from checker.problem import ORIGIN, Point, Problem, Tokens

# The limits of a well-conditioned run.
MIN_RELATIVE_GAP = 1e-4
MIN_SHIFT = 1e-3
MAX_LEAST_DISTANCE = 999
MAX_DISTANCE_COUNT = 500_000  # in one simulation, since a mistake may never converge
# A stop threshold up to this value changed no answer of 400,000 judge-like inputs.
MAX_HARMLESS_TOLERANCE = 1e-6


class Condition(Enum):
    """An event that makes a run ill-conditioned: a detail of the rule can change its output."""

    EMPTY_CLUSTER = "an empty cluster"
    TIE = "a tie between distances"
    SMALL_SHIFT = "a squared shift of at most 0.001"
    TINY_SHIFT = "a squared shift of at most 1e-6"
    LARGE_DISTANCE = "large distances"
    NEAR_TIE = "two distances that are nearly equal"


class Abnormality(Enum):
    """What the model predicts in place of an output."""

    CRASH = auto()
    UNDEFINED = auto()  # any outcome is possible, as after a read of uninitialized memory


class Prediction(NamedTuple):
    output: Tokens | Abnormality
    conditions: set[Condition]


@dataclass(frozen=True, eq=False)
class Behavior:
    """What one program does at each step."""

    # None if the program reads past the input or its own array.
    read_problem: Callable[[Problem], Problem | None] = lambda problem: problem
    select_start: Callable[[Sequence[Point], int], Sequence[Point]] = lambda points, k: points[:k]
    get_round_limit: Callable[[int], int] = int
    # Assignment
    compute_distance: Distance = reference.compute_squared_distance
    is_nearer: Callable[[float, float], bool] = operator.lt  # of a distance and the minimum so far
    initial_minimum: float = math.inf
    # The label if no distance is nearer, given the point's old label and the preceding point's.
    get_default_label: Callable[[int, int], int | None] = lambda old, preceding: 0
    prefers_old_label: bool = False
    updates_during_assignment: bool = False
    # Update
    compute_mean: Mean = build_mean()
    replace_empty_centroid: Callable[[Point], Point] = lambda centroid: centroid
    keeps_sums: bool = False
    keeps_counts: bool = False
    adds_old_centroid: bool = False
    shares_sums: bool = False
    shares_centroids: bool = False
    divides_by_point_count: bool = False
    overwrites_points: bool = False
    sums_before_overwriting: bool = False
    # Stop rule
    compute_shift: Distance = reference.compute_squared_distance
    combine_shifts: Callable[[list[float]], float] = max
    tolerance: float = 1e-8
    stops_on_equal_labels: bool = False
    stops_on_equal_sizes: bool = False
    # Output
    prints_total_counts: bool = False
    arrange_sizes: Callable[[list[int]], Iterable[int]] = sorted
    format_sizes: Callable[[Iterable[int]], Iterable[str]] = lambda sizes: map(str, sizes)
    prints_extra_text: bool = False

    def get_changes(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value != getattr(RULE, name)}

    def combine(self, *others: "Behavior") -> Self:
        """Return this behavior with the changes that `others` make to the rule."""
        changes = {name: value for other in others for name, value in other.get_changes().items()}
        return replace(self, **changes)


RULE = Behavior()


class Simulation:
    """The variables of a program with one behavior on one input."""

    def __init__(self, behavior: Behavior, problem: Problem) -> None:
        self.behavior = behavior
        self.conditions: set[Condition] = set()
        self.points = list(problem.points)
        self.centroids = list(behavior.select_start(problem.points, problem.k))
        self.labels = [0] * problem.m
        self.groups: list[list[int]] = [[] for _ in self.centroids]  # indices of points
        # Totals over the earlier rounds, for a program that does not reset them.
        self.total_sums: list[list[Point]] = [[] for _ in self.centroids]
        self.total_counts = [0] * problem.k

    def record_distance_conditions(self, distances: list[float]) -> None:
        least, second, *_ = sorted([*distances, math.inf])
        if least > MAX_LEAST_DISTANCE:
            self.conditions.add(Condition.LARGE_DISTANCE)
        is_within_epsilon = abs(second) <= 1e-9  # a usual epsilon would merge the two
        if second - least <= MIN_RELATIVE_GAP * abs(least) or is_within_epsilon:
            # A multiple of 1/256 is exact in any precision and any order of operations.
            is_exact = second == least and (least * 256).is_integer()
            self.conditions.add(Condition.TIE if is_exact else Condition.NEAR_TIE)

    def select_label(self, index: int) -> int | None:
        behavior, point, old_label = self.behavior, self.points[index], self.labels[index]
        distances = [behavior.compute_distance(point, centroid) for centroid in self.centroids]
        self.record_distance_conditions(distances)
        label, minimum = None, behavior.initial_minimum
        if behavior.prefers_old_label:
            label, minimum = old_label, distances[old_label]
        for cluster, distance in enumerate(distances):
            if behavior.is_nearer(distance, minimum):
                label, minimum = cluster, distance
        if label is None:
            return behavior.get_default_label(old_label, self.labels[index - 1])
        return label

    def assign_points(self) -> None:
        self.groups = [[] for _ in self.centroids]
        for index in range(len(self.points)):
            if (label := self.select_label(index)) is not None:
                self.labels[index] = label
                self.groups[label].append(index)
                if self.behavior.updates_during_assignment:
                    self.centroids[label] = self.compute_centroid(label, self.points)

    def list_addends(self, cluster: int, points: list[Point]) -> list[Point]:
        members = points if self.behavior.shares_sums else [points[i] for i in self.groups[cluster]]
        old_centroid = [self.centroids[cluster]] if self.behavior.adds_old_centroid else []
        return [*self.total_sums[cluster], *old_centroid, *members]

    def compute_centroid(self, cluster: int, points: list[Point]) -> Point:
        behavior, count = self.behavior, len(self.groups[cluster])
        if not count:
            self.conditions.add(Condition.EMPTY_CLUSTER)
        if behavior.keeps_counts:
            count += self.total_counts[cluster]
        if not count:
            return behavior.replace_empty_centroid(self.centroids[cluster])
        divisor = len(points) if behavior.divides_by_point_count else count
        columns = zip(*self.list_addends(cluster, points) or [ORIGIN], strict=True)
        return tuple(behavior.compute_mean(column, divisor) for column in columns)

    def update_centroids(self) -> None:
        behavior = self.behavior
        points = list(self.points) if behavior.sums_before_overwriting else self.points
        for cluster, group in enumerate(self.groups):
            self.centroids[cluster] = self.compute_centroid(cluster, points)
            self.total_counts[cluster] += len(group)
            if behavior.keeps_sums and (addends := self.list_addends(cluster, points)):
                self.total_sums[cluster] = [tuple(map(add_in_order, zip(*addends, strict=True)))]
            if behavior.overwrites_points:
                self.points[cluster] = self.centroids[cluster]
        if behavior.shares_centroids:
            self.centroids = [self.centroids[-1]] * len(self.centroids)

    def get_sizes(self) -> list[int]:
        return [len(group) for group in self.groups]

    def run_round(self) -> bool:
        """Return whether the program stops after this round."""
        behavior = self.behavior
        old_centroids, old_labels = list(self.centroids), list(self.labels)
        old_sizes = self.get_sizes()
        self.assign_points()
        self.update_centroids()
        shifts = list(map(behavior.compute_shift, old_centroids, self.centroids))
        shift = behavior.combine_shifts(shifts)
        if 0 < shift <= MIN_SHIFT:
            self.conditions.add(Condition.SMALL_SHIFT)
        if 0 < shift <= MAX_HARMLESS_TOLERANCE:
            self.conditions.add(Condition.TINY_SHIFT)
        return (
            shift < behavior.tolerance
            or (behavior.stops_on_equal_labels and self.labels == old_labels)
            or (behavior.stops_on_equal_sizes and self.get_sizes() == old_sizes)
        )


def predict_output(behavior: Behavior, problem: Problem) -> Prediction:
    parsed = behavior.read_problem(problem)
    # Without a round, the labels keep their initial values, which vary between programs.
    if parsed is None or (round_limit := behavior.get_round_limit(parsed.n)) < 1:
        return Prediction(Abnormality.UNDEFINED, set())
    simulation = Simulation(behavior, parsed)
    try:
        for round_index in range(round_limit):
            if round_index * parsed.m * parsed.k > MAX_DISTANCE_COUNT:
                return Prediction(Abnormality.UNDEFINED, simulation.conditions)
            if simulation.run_round():
                break
    except (ArithmeticError, IndexError, ValueError):
        return Prediction(Abnormality.CRASH, simulation.conditions)
    sizes = simulation.total_counts if behavior.prints_total_counts else simulation.get_sizes()
    output = tuple(behavior.format_sizes(behavior.arrange_sizes(sizes)))
    return Prediction(output, simulation.conditions)


@cache
def find_conditions(problem: Problem) -> frozenset[Condition]:
    """Return the conditions that arise under the rule: none, if `problem` is well-conditioned."""
    return frozenset(predict_output(RULE, problem).conditions)


def find_round_conditions(problem: Problem, start: list[Point]) -> set[Condition]:
    """Return the conditions that arise in one round of the rule, from the centroids `start`."""
    behavior = Behavior(select_start=lambda points, k: start)
    return predict_output(behavior, problem._replace(n=1)).conditions
