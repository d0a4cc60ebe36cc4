"""Each search gives the reference's result, to the bit, on every shape."""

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
