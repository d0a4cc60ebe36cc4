"""The catalogue of mistakes, by level, each with one variant for each common way to write it.

Only outputs are observed, so a description states a behavior, and a cause is only an example.
Causes that give the same outputs share one entry. No text has the syntax of one language.
"""

import math
import operator
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import reference
from checker.catalogue import arithmetic
from checker.catalogue.arithmetic import (
    Distance,
    add_in_order,
    add_to_integer,
    build_distance,
    build_mean,
)
from checker.catalogue.model import MAX_HARMLESS_TOLERANCE, Behavior, Condition
from checker.problem import DIMENSION, LINE_BREAK, ORIGIN, Problem

EVIDENCE_COUNT = 3  # how many wrong outputs a mistake must explain to be named
EMPTY_CLUSTER_REMARK = "Nowcoder's statement allows an empty cluster; Huawei's excludes it."


class Mistake:
    def __init__(self, description: str, fix: str, *variants: Behavior) -> None:
        self.description, self.fix, self.variants = description, fix, variants


type Mistakes = Mapping[str, Mistake]  # by identifier, which stays when the wording changes


@dataclass(frozen=True)
class Catalogue:
    """The mistakes that a set of inputs can identify."""

    mistakes: Mistakes
    # Deviations of later levels, each under the condition that lets it change an output.
    later_deviations: Mapping[Condition, Sequence[Behavior]] = field(default_factory=dict)
    min_evidence_count: int = EVIDENCE_COUNT
    max_mistake_count: int = 2  # named at once


def swap_m_and_n(problem: Problem) -> Problem | None:
    points, k, n = problem
    return Problem(points[:n], k, problem.m) if k <= n <= problem.m else None


def convert_coordinates(convert: Callable[[float], float], problem: Problem) -> Problem:
    return problem._replace(points=tuple(tuple(map(convert, point)) for point in problem.points))


def read_until_decimal_point(problem: Problem) -> Problem:
    """Read as `cin >> int` does into a zeroed array: it fails from the first decimal point on."""
    values = [x for point in problem.points for x in point]
    end = next((index for index, x in enumerate(values) if not x.is_integer()), len(values))
    values = [math.trunc(x) if index <= end else 0 for index, x in enumerate(values)]
    rows = (values[index : index + DIMENSION] for index in range(0, len(values), DIMENSION))
    return Problem.from_rows(rows, problem.k, problem.n)


def format_one_per_line(sizes: Iterable[int]) -> list[str]:
    return [token for size in sizes for token in (LINE_BREAK, str(size))][1:]


def vary_distance(*distances: Distance) -> list[Behavior]:
    """Return each distance, with the shift computed by the same function or correctly."""
    shared = [Behavior(compute_distance=f, compute_shift=f) for f in distances]
    return shared + [Behavior(compute_distance=f) for f in distances]


ORDINARY_MISTAKES = {
    "swapped-m-n": Mistake(
        "m and n are swapped",
        "Read k, then the number of points m, then the round limit n.",
        Behavior(read_problem=swap_m_and_n),
    ),
    "integer-input": Mistake(
        "the coordinates are read as integers",
        "Read and store them as real numbers.",
        Behavior(read_problem=partial(convert_coordinates, math.trunc)),
        Behavior(read_problem=read_until_decimal_point),
    ),
    "wrong-start": Mistake(
        "the starting centroids are not the first k points",
        "Copy points 0 to k - 1, in input order.",
        Behavior(select_start=lambda points, k: points[-k:]),
        Behavior(select_start=lambda points, k: [*points, ORIGIN][1 : k + 1]),
        Behavior(select_start=lambda points, k: points[:: len(points) // k][:k]),
        Behavior(select_start=lambda points, k: sorted(points)[:k]),
        Behavior(select_start=lambda points, k: [ORIGIN] * k),
    ),
    "overwritten-points": Mistake(
        "each update also overwrites the first k points",
        "Give the centroids their own copy of those points.",
        Behavior(overwrites_points=True),
        Behavior(overwrites_points=True, sums_before_overwriting=True),
    ),
    "manhattan": Mistake(
        "the distance is the Manhattan distance",
        "Add the square of each difference, not its absolute value.",
        Behavior(compute_distance=build_distance(compute_term=abs)),
    ),
    "square-of-sum": Mistake(
        "the differences are added before they are squared",
        "Square each coordinate's difference, then add.",
        *vary_distance(build_distance(lambda terms: add_in_order(terms) ** 2, float)),
    ),
    "missing-axis": Mistake(
        "a coordinate is missing from the distance",
        "Add the squares of all four differences.",
        *(
            Behavior(compute_distance=build_distance(axes=axes))
            for axes in (slice(3), slice(2), slice(1), slice(1, 4), slice(3, 4))
        ),
    ),
    "integer-distance": Mistake(
        "the distance is truncated to an integer",
        "Keep the differences, the distance and the minimum as real numbers.",
        *vary_distance(
            build_distance(add_to_integer),
            build_distance(lambda terms: int(add_in_order(terms))),
            build_distance(compute_term=lambda d: int(d) ** 2),
            lambda a, b: int(math.dist(a, b)),
        ),
        Behavior(is_nearer=lambda distance, minimum: distance < int(min(minimum, sys.maxsize))),
    ),
    "farthest": Mistake(
        "each point goes to the farthest centroid",
        "Select the least distance.",
        Behavior(is_nearer=operator.gt, initial_minimum=-1),
    ),
    "one-cluster": Mistake(
        "all points are counted in one cluster",
        "Possible causes: the points are not read, the minimum does not start at infinity, or the "
        "nearest cluster is not stored.",
        Behavior(initial_minimum=0),
    ),
    "online-update": Mistake(
        "the centroids are updated during the assignment",
        "Assign all the points first, then compute the means.",
        Behavior(updates_during_assignment=True),
    ),
    "shared-sums": Mistake(
        "each cluster's sums include all the points",
        "Add a point only to its own cluster. Perhaps all clusters share one row of sums.",
        Behavior(shares_sums=True),
    ),
    "shared-centroid": Mistake(
        "all points are in one cluster from round 2 on",
        "The new centroids may be all equal, not numbers (NaN), or far from the points.",
        Behavior(shares_centroids=True),
    ),
    "shared-members": Mistake(
        "every size is m",
        "Count a point only in its own cluster. Perhaps all clusters share one list.",
        Behavior(arrange_sizes=lambda sizes: [sum(sizes)] * len(sizes)),
    ),
    "stale-sums": Mistake(
        "the sums are not reset between rounds",
        "Start each cluster's sums from 0 in every round.",
        Behavior(keeps_sums=True),
        Behavior(adds_old_centroid=True),
    ),
    "stale-counts": Mistake(
        "the counts are not reset between rounds",
        "Start each cluster's count from 0 in every round.",
        Behavior(keeps_counts=True),
        Behavior(keeps_counts=True, prints_total_counts=True),
        Behavior(prints_total_counts=True),
    ),
    "stale-sums-and-counts": Mistake(
        "neither the sums nor the counts are reset between rounds",
        "Clear both, or the lists of members, at the start of every round.",
        Behavior(keeps_sums=True, keeps_counts=True),
        Behavior(keeps_sums=True, keeps_counts=True, prints_total_counts=True),
    ),
    "integer-mean": Mistake(
        "the mean loses its fraction",
        "Keep the sums and centroids as real numbers, and use no integer division.",
        Behavior(compute_mean=lambda values, count: add_in_order(values) // count),
        Behavior(compute_mean=build_mean(round_mean=math.trunc)),
        Behavior(compute_mean=build_mean(add_to_integer)),
        Behavior(compute_mean=build_mean(add_to_integer, math.trunc)),
    ),
    "rounded-mean": Mistake(
        "the centroids are rounded to two decimals",
        "Keep each mean unrounded.",
        Behavior(compute_mean=build_mean(round_mean=lambda mean: round(mean, 2))),
        Behavior(compute_mean=build_mean(sum, lambda mean: round(mean, 2))),
        Behavior(compute_mean=build_mean(round_mean=lambda x: math.floor(x * 100 + 0.5) / 100)),
    ),
    "divided-by-m": Mistake(
        "the sums are divided by m",
        "Divide by the number of points in the cluster.",
        Behavior(divides_by_point_count=True),
    ),
    "too-few-rounds": Mistake(
        "one round too few",
        "Run n rounds, unless the stop rule ends the loop.",
        Behavior(get_round_limit=lambda n: n - 1),
    ),
    "too-many-rounds": Mistake(
        "one round too many, or one more assignment after the loop",
        "Run at most n rounds, and count the labels of the last one.",
        Behavior(get_round_limit=lambda n: n + 1),
    ),
    "ignored-n": Mistake(
        "the round limit n is ignored",
        "Stop after n rounds, even if the centroids are still moving.",
        Behavior(get_round_limit=lambda n: 100),
    ),
    "one-round": Mistake(
        "only round 1 takes effect",
        "Either the new centroids are not used, or the loop stops at once, as with a shift that is "
        "always 0.",
        Behavior(get_round_limit=lambda n: 1),
    ),
    "two-rounds": Mistake(
        "only rounds 1 and 2 take effect",
        "Print the shift of round 2. It is 0 if the old and new centroids are one array.",
        Behavior(get_round_limit=lambda n: min(n, 2)),
    ),
    "single-shift": Mistake(
        "the loop stops when a single centroid has not moved",
        "Compare the largest of all k squared shifts with 1e-8.",
        Behavior(combine_shifts=min),
        Behavior(combine_shifts=operator.itemgetter(0)),
        Behavior(combine_shifts=operator.itemgetter(-1)),
    ),
    "equal-sizes": Mistake(
        "the loop stops when the sizes repeat",
        "Stop on the largest squared shift, since clusters can exchange points.",
        Behavior(stops_on_equal_sizes=True),
    ),
    "far-stop": Mistake(
        "the loop stops while the centroids are still moving far",
        "Keep the shift as a real number, and compare it with 1e-8.",
        Behavior(tolerance=1),
        Behavior(tolerance=0.1),
    ),
    "unsorted": Mistake(
        "the sizes are not sorted",
        "Sort them in ascending order before printing.",
        Behavior(arrange_sizes=list),
    ),
    "descending": Mistake(
        "the sizes are in descending order",
        "Sort them in ascending order.",
        Behavior(arrange_sizes=partial(sorted, reverse=True)),
    ),
    "string-order": Mistake(
        "the sizes are sorted as strings",
        "Sort them as numbers, so that 9 comes before 10.",
        Behavior(arrange_sizes=partial(sorted, key=str)),
    ),
    "distinct-sizes": Mistake(
        "equal sizes are printed only once",
        "Print all k sizes, equal ones too.",
        Behavior(arrange_sizes=lambda sizes: sorted(set(sizes))),
    ),
    "joined-sizes": Mistake(
        "the sizes are not printed as separate integers",
        "Print k integers with a space between them.",
        Behavior(format_sizes=lambda sizes: (f"{size}.0" for size in sizes)),
        Behavior(format_sizes=lambda sizes: ["".join(map(str, sizes))]),
    ),
    "one-per-line": Mistake(
        "each size is on a line of its own",
        "Print all k sizes on one line, with a space between them.",
        Behavior(format_sizes=format_one_per_line),
    ),
    "extra-text": Mistake(
        "the output has extra text, such as a prompt, debug output, brackets or commas",
        "Print only the k sizes, separated by spaces.",
        Behavior(prints_extra_text=True),
    ),
}

TIE_TO_LAST = Behavior(is_nearer=operator.le)
EMPTY_TO_ORIGIN = Behavior(replace_empty_centroid=lambda centroid: ORIGIN)
EMPTY_TO_NAN = Behavior(replace_empty_centroid=lambda centroid: (math.nan,) * DIMENSION)
EMPTY_TO_NAN_VARIANTS = (
    EMPTY_TO_NAN,
    # A search that starts from the first distance, and NumPy's argmin, can select a NaN.
    EMPTY_TO_NAN.combine(Behavior(is_nearer=lambda d, minimum: d < minimum or minimum == math.inf)),
    EMPTY_TO_NAN.combine(
        Behavior(
            is_nearer=lambda d, minimum: not (d >= minimum or math.isnan(minimum)),
            combine_shifts=lambda shifts: max(shifts) + 0 * sum(shifts),  # NaN if any is NaN
        )
    ),
)
EMPTY_CRASHES = Behavior(replace_empty_centroid=lambda centroid: tuple(x / 0 for x in centroid))
ZEROS_OMITTED = Behavior(arrange_sizes=lambda sizes: sorted(filter(None, sizes)))
LARGE_TOLERANCE = Behavior(tolerance=1e-4)
SMALL_TOLERANCE = Behavior(tolerance=1e-16)
DEFAULT_LABEL_FUNCTIONS: tuple[Callable[[int, int], int | None], ...] = (
    lambda old, preceding: 0,
    lambda old, preceding: old,
    lambda old, preceding: preceding,
    lambda old, preceding: -1,  # the last cluster, in Python
    lambda old, preceding: None,  # the point is not counted
    lambda old, preceding: sys.maxsize,  # an index out of range
)

TIE_AND_EMPTY_CLUSTER_MISTAKES = {
    "tie-to-last": Mistake(
        "a tie goes to the last index",
        "Compare distances with <, not <=, so that a tie goes to the lowest index.",
        TIE_TO_LAST,
    ),
    "tie-stays": Mistake(
        "a tied point stays in its old cluster",
        "Search from centroid 0 in every round, whatever the point's previous label.",
        Behavior(prefers_old_label=True),
    ),
    "empty-to-zero": Mistake(
        "an empty cluster's centroid is reset to zero",
        f"Leave a centroid unchanged when its cluster has no points. {EMPTY_CLUSTER_REMARK}",
        EMPTY_TO_ORIGIN,
    ),
    "empty-dropped": Mistake(
        "an empty cluster is dropped, or its centroid becomes 0 / 0",
        f"Keep its old centroid, since it can get points later. {EMPTY_CLUSTER_REMARK}",
        *EMPTY_TO_NAN_VARIANTS,
    ),
    "empty-crashes": Mistake(
        "the program ends without output when a cluster is empty",
        f"If a count is 0, skip the division and keep the centroid. {EMPTY_CLUSTER_REMARK}",
        EMPTY_CRASHES,
    ),
    "omitted-zeros": Mistake(
        "zero sizes are omitted",
        f"Print all k sizes, with 0 for an empty cluster. {EMPTY_CLUSTER_REMARK}",
        ZEROS_OMITTED,
    ),
    "equal-labels": Mistake(
        "the loop stops if round 1 leaves every label at its initial 0",
        "Stop on the largest squared shift, or initialize the labels to -1.",
        Behavior(stops_on_equal_labels=True),
    ),
}

EDGE_MISTAKES = {
    **TIE_AND_EMPTY_CLUSTER_MISTAKES,
    "small-minimum": Mistake(
        "the initial minimum distance is too small",
        "Start the search for the nearest centroid from infinity, not from a constant such as 1e9.",
        *(
            Behavior(initial_minimum=minimum, get_default_label=function)
            for minimum in (1e9, 1e12)
            for function in DEFAULT_LABEL_FUNCTIONS
        ),
    ),
    "threshold-1e-4": Mistake(
        "the loop stops too early, as with a threshold of 1e-4",
        "Stop only if the largest of the k squared shifts is below 1e-8.",
        LARGE_TOLERANCE,
    ),
}

THRESHOLD_MISTAKES = {
    "threshold-1e-6": Mistake(
        "the loop stops a little above a squared shift of 1e-8, as with a threshold of 1e-6",
        "The rule's threshold is 1e-8.",
        Behavior(tolerance=MAX_HARMLESS_TOLERANCE),
    ),
    "unsquared-shift": Mistake(
        "the loop continues below a squared shift of 1e-8, as when the shift is not squared",
        "Nowcoder's statement squares the shift; Huawei's does not.",
        SMALL_TOLERANCE,
    ),
    "summed-shifts": Mistake(
        "the shifts are summed",
        "The rule compares the largest of the k squared shifts with 1e-8.",
        Behavior(combine_shifts=sum),
    ),
    "no-threshold": Mistake(
        "the loop runs until nothing changes, with no threshold on the shift",
        "The rule stops as soon as the largest squared shift is below 1e-8.",
        Behavior(tolerance=math.ulp(0.0)),
    ),
}

SINGLE_PRECISION = Behavior(
    read_problem=partial(convert_coordinates, arithmetic.round_to_single),
    compute_distance=build_distance(
        arithmetic.add_in_single_precision, lambda d: arithmetic.round_to_single(d) ** 2
    ),
    compute_mean=build_mean(arithmetic.add_in_single_precision, arithmetic.round_to_single),
)
COMPENSATED_SUMS = Behavior(compute_distance=build_distance(sum), compute_mean=build_mean(sum))

ROUNDING_MISTAKES = {
    "single-precision": Mistake(
        "rounding as in single precision",
        "Use 64-bit floating-point numbers.",
        SINGLE_PRECISION,
    ),
    "compensated-sums": Mistake(
        "sums that round differently, as in a library function",
        "Add the values one by one, in input order.",
        COMPENSATED_SUMS,
        Behavior(compute_distance=build_distance(sum)),
        Behavior(compute_mean=build_mean(sum)),
    ),
    "unsquared-distance": Mistake(
        "unsquared distances",
        "Compare the sums of squares, with no square root.",
        Behavior(compute_distance=math.dist),
        Behavior(compute_distance=lambda a, b: math.sqrt(reference.compute_squared_distance(a, b))),
    ),
    "fused-multiply-add": Mistake(
        "fused multiply-add",
        "Round each square before it is added.",
        Behavior(compute_distance=arithmetic.compute_fused_distance),
    ),
    "expanded-distance": Mistake(
        "distances by the expanded dot product",
        "Subtract first, then add d * d.",
        Behavior(compute_distance=arithmetic.compute_expanded_distance),
    ),
    "epsilon": Mistake(
        "distances compared with an epsilon",
        "Compare them with a plain <.",
        Behavior(is_nearer=lambda distance, minimum: distance < minimum - 1e-9),
    ),
    "other-mean": Mistake(
        "a mean that is not one sum divided by the count",
        "Add all the members, then divide once.",
        Behavior(compute_mean=lambda values, count: add_in_order(values) * (1 / count)),
        Behavior(compute_mean=lambda values, count: add_in_order(x / count for x in values)),
        Behavior(compute_mean=arithmetic.compute_running_mean),
    ),
}

# A mistake can make a run ill-conditioned, and then these deviations of later levels affect it.
ROUNDING_DEVIATIONS = dict.fromkeys(Condition, (SINGLE_PRECISION, COMPENSATED_SUMS))
EDGE_AND_ROUNDING_DEVIATIONS = {
    Condition.EMPTY_CLUSTER: (
        EMPTY_TO_ORIGIN,
        *EMPTY_TO_NAN_VARIANTS,
        EMPTY_CRASHES,
        ZEROS_OMITTED,
    ),
    Condition.TIE: (TIE_TO_LAST,),
    Condition.NEAR_TIE: (TIE_TO_LAST, SINGLE_PRECISION, COMPENSATED_SUMS),
    Condition.SMALL_SHIFT: (LARGE_TOLERANCE, SMALL_TOLERANCE),
}
