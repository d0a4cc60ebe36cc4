"""Each search gives the reference's result, to the bit, on every shape."""

import math

import pytest

import reference
import solution
from support import datasets
from support.comparison import (
    SEARCHES,
    create_searches,
    find_mismatched_fields,
    force_search,
    run_round,
)

# (m, k, max_rounds, dimension), including k = 1, k = m and no rounds.
SIZES = [(20, 3, 50, 4), (500, 2, 30, 1), (400, 7, 30, 4), (120, 3, 8, 23), (90, 1, 5, 2)]
SIZES += [(60, 60, 3, 3), (50, 3, 0, 4)]


@pytest.mark.parametrize("shape", datasets.GENERATORS)
def test_each_search_matches_the_reference(shape, monkeypatch):
    for m, k, max_rounds, dimension in SIZES:
        points = datasets.generate_points(shape, m, k, dimension)
        expected = reference.kmeans(points, k, max_rounds)
        for search in SEARCHES:
            force_search(monkeypatch, search)
            assert not find_mismatched_fields(points, k, max_rounds, expected), (search, m, k)


@pytest.mark.parametrize("shape", datasets.GENERATORS)
def test_default_selection_matches_the_reference(shape):
    assert not find_mismatched_fields(datasets.generate_points(shape, 2500, 5, 3), 5, 8)


@pytest.mark.parametrize(
    ("m", "is_pypy", "expected"),
    [
        (100, False, solution.ScalarSearch),
        (5000, False, solution.BitSlicedSearch),
        (5000, True, solution.ScalarSearch),
    ],
)
def test_search_is_selected_by_interpreter_and_point_count(m, is_pypy, expected, monkeypatch):
    monkeypatch.setattr(solution, "IS_PYPY", is_pypy)
    searches = create_searches(datasets.generate_points("uniform", m, 3), 3)
    assert [type(search) for search in searches] == [expected]


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("shape", ["minute", "underflow", "denormal", "near_tolerance", "grid"])
def test_zero_tolerance_runs_every_round(shape, search, monkeypatch):
    force_search(monkeypatch, search)
    assert not find_mismatched_fields(datasets.generate_points(shape, 200, 4), 4, 15, tolerance=0.0)


@pytest.mark.parametrize("limit", [("MAX_BLOCK_POINTS", 190), ("MAX_CACHE_BYTES", 3000)], ids=str)
@pytest.mark.parametrize("shape", ["uniform", "outliers", "mirrored", "huge_offset", "sorted_rows"])
def test_many_blocks_match_the_reference(shape, limit, monkeypatch):
    force_search(monkeypatch, "bit-sliced")
    monkeypatch.setattr(solution, *limit)
    points = datasets.generate_points(shape, 800, 5)
    assert len(create_searches(points, 5)) >= 4
    assert not find_mismatched_fields(points, 5, 12)


def test_blocks_beyond_the_cache_limit_keep_no_scores(monkeypatch):
    monkeypatch.setattr(solution, "MAX_BLOCK_POINTS", 2000)
    monkeypatch.setattr(solution, "MAX_CACHE_BYTES", 150_000)
    points = datasets.generate_points("uniform", 4000, 5)
    searches = create_searches(points, 5)
    run_round(searches, solution.create_initial_state(list(zip(*points)), points[:5]))
    assert [search.scorer is not None for search in searches] == [True, False]


def test_grid_count_is_bounded_whatever_the_sample_shows(monkeypatch):
    monkeypatch.setattr(solution, "sample_inliers", lambda columns: [next(zip(*columns))])
    points = datasets.generate_points("uniform", 2000, 3)
    assert len(create_searches(points, 3)) == solution.MAX_GRIDS_PER_BLOCK + 1
    assert not find_mismatched_fields(points, 3, 4)


def test_periodic_rows_need_one_grid():
    assert len(create_searches(datasets.generate_points("periodic", 6000, 3), 3)) == 1


@pytest.mark.parametrize("k", [256, 257])
def test_labels_may_exceed_one_byte(k, monkeypatch):
    points = datasets.generate_points("uniform", 400, k, 2)
    expected = reference.kmeans(points, k, 3)
    for search in SEARCHES:
        force_search(monkeypatch, search)
        assert not find_mismatched_fields(points, k, 3, expected), search


@pytest.mark.parametrize("search", SEARCHES)
def test_cluster_that_empties_late_can_fill_again(search, monkeypatch):
    force_search(monkeypatch, search)
    rows = [(11, 0), (14, 0), (8, 0), (12, 17), (3, 3), (8, 29), (21, 26)]
    points = [(x / 10, y / 10) for x, y in rows] * 40
    assert [reference.kmeans(points, 3, n).sizes[2] for n in (2, 3, 4)] == [80, 0, 40]
    for max_rounds in range(6):
        assert not find_mismatched_fields(points, 3, max_rounds)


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


# Inputs on which an error bound or an exact fallback decides the result.
BOUNDARY_CASES = {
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


@pytest.mark.parametrize("name", BOUNDARY_CASES)
def test_input_that_a_bound_decides_matches_the_reference(name, monkeypatch):
    points, k, options = BOUNDARY_CASES[name]
    expected = reference.kmeans(points, k, **options)
    for search in SEARCHES:
        force_search(monkeypatch, search)
        assert not find_mismatched_fields(points, k, expected=expected, **options), search
