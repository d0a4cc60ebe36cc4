"""Distances and means, each rounded as in the program that it models."""

import math
from collections.abc import Callable, Iterable, Sequence
from ctypes import c_float
from functools import reduce
from operator import add, mul, sub

from checker.problem import DIMENSION, Point

type Distance = Callable[[Point, Point], float]
type Mean = Callable[[Sequence[float], int], float]  # of the values and their count
type Sum = Callable[[Iterable[float]], float]


def round_to_single(value: float) -> float:
    return c_float(value).value


def add_in_order(values: Iterable[float]) -> float:
    return reduce(add, values, 0.0)


def add_in_single_precision(values: Iterable[float]) -> float:
    return reduce(lambda total, value: round_to_single(total + round_to_single(value)), values, 0.0)


def add_to_integer(values: Iterable[float]) -> float:
    """Add as `int total; total += value` does."""
    return reduce(lambda total, value: math.trunc(total + value), values, 0)


def build_distance(
    add_terms: Sum = add_in_order,
    compute_term: Callable[[float], float] = lambda d: d * d,
    axes: slice = slice(DIMENSION),
) -> Distance:
    """Return the function that adds `compute_term` of the difference on each of `axes`."""
    return lambda a, b: add_terms(map(compute_term, map(sub, a[axes], b[axes])))


def build_mean(
    add_values: Sum = add_in_order, round_mean: Callable[[float], float] = float
) -> Mean:
    return lambda values, count: round_mean(add_values(values) / count)


def compute_fused_distance(a: Point, b: Point) -> float:
    return reduce(lambda total, d: math.fma(d, d, total), map(sub, a, b), 0.0)


def compute_expanded_distance(a: Point, b: Point) -> float:
    aa, ab, bb = (add_in_order(map(mul, u, v)) for u, v in ((a, a), (a, b), (b, b)))
    return aa - 2 * ab + bb


def compute_running_mean(values: Sequence[float], _: int) -> float:
    mean = 0.0
    for count, value in enumerate(values, start=1):
        mean += (value - mean) / count
    return mean
