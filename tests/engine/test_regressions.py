"""Inputs on which an error bound or an exact fallback decides the result."""

import math

import pytest

import reference
from support import datasets
from support.comparison import SEARCHES, find_mismatched_fields, force_search


def build_case(
    shape, m, k, dimension, seed, *, scale=1.0, offset=0.0, spread=None, stop=None, n=25
):
    """Return points, k and options for `kmeans`.

    `spread` moves the starting centroids that far apart. `stop` is (round, is_above): the tolerance
    is that round's shift, or the next larger double.
    """
    points = datasets.generate_points(shape, m, k, dimension, seed)
    points = [tuple(x * scale + offset for x in point) for point in points]
    options = {"max_rounds": n, "tolerance": 0.0}
    if spread:
        steps = [(-1) ** label * spread if label < 2 else spread * label for label in range(k)]
        options["start"] = [(*point[:-1], point[-1] + step) for point, step in zip(points, steps)]
    if stop:
        round_number, is_above = stop
        shift = reference.kmeans(points, k, **{**options, "max_rounds": round_number}).shift
        options["tolerance"] = math.nextafter(shift, math.inf) if is_above else shift
    return points, k, options


REGRESSION_CASES = {
    "centroid filter spans the box": build_case("emptying", 130, 3, 1, 319),
    "box of zero size": build_case("few_distinct", 130, 2, 2, 3, scale=1e-161, offset=1e12),
    "cancelling sums": build_case("cancelling", 1000, 2, 4, 31),
    "squares underflow": build_case("outliers", 300, 2, 4, 5, scale=1e-161),
    "scores one resolution apart": build_case("huge_offset", 1000, 9, 2, 82),
    "removed points round": build_case("huge_offset", 1000, 5, 2, 72, stop=(4, False)),
    "score near zero": build_case("skewed", 130, 5, 1, 323, n=8),
    "score near overflow": build_case("every_scale", 40, 5, 1, 624, offset=1e15, n=8),
    "shift within the error": build_case("offset", 1000, 5, 2, 84, offset=1e15, stop=(2, True)),
    "shift underflows": build_case("integers", 130, 3, 1, 26, scale=1e-161, stop=(1, False)),
    "grid limits the resolution": build_case("all_ties", 300, 3, 4, 609, offset=1e14),
    "tie within the error of the sums": build_case("outliers", 40, 5, 1, 19, offset=1e15),
    "centroid filter adds the error": build_case("outlier", 1000, 3, 2, 25, offset=1e14),
    "emptied cluster": build_case("blobs", 130, 9, 4, 73),
    "centroid filter rounds": build_case("near_bisectors", 40, 9, 2, 31, scale=1e-7, spread=1e9),
    **{
        f"tolerance at the shift, seed {seed}, above {is_above}": build_case(
            "uniform", 40, 3, 4, seed, stop=(2, is_above)
        )
        for seed in range(10)
        for is_above in (False, True)
    },
}


@pytest.mark.parametrize("name", REGRESSION_CASES)
def test_regression_case_matches_the_reference(name, monkeypatch):
    points, k, options = REGRESSION_CASES[name]
    expected = reference.kmeans(points, k, **options)
    for search in SEARCHES:
        force_search(monkeypatch, search)
        assert not find_mismatched_fields(points, k, expected=expected, **options), search
