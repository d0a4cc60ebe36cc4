"""A fault in a filter leaves the result right but slow, so these tests count work and memory."""

import tracemalloc

import pytest

import solution
from support import datasets
from support.comparison import SEARCHES, create_searches, force_search, run_round


def record_calls(monkeypatch, name):
    """Return a list that receives the arguments of each call of solution.`name`."""
    calls = []
    function = getattr(solution, name)
    monkeypatch.setattr(solution, name, lambda *args: calls.append(args) or function(*args))
    return calls


@pytest.mark.parametrize("shape", ["uniform", "blobs", "skewed", "line", "outlier", "outliers"])
def test_planes_and_estimates_decide_nearly_everything(shape, monkeypatch):
    point_searches = record_calls(monkeypatch, "select_nearest")
    exact_updates = record_calls(monkeypatch, "compute_centroids")
    points = datasets.generate_points(shape, 6000, 8, 2)
    rounds = solution.kmeans(points, 8, 20, tolerance=1e-12).rounds
    assert len(point_searches) < 0.15 * 6000 * rounds
    assert len(exact_updates) <= 2 + rounds // 3


def test_margins_skip_most_points(monkeypatch):
    force_search(monkeypatch, "scalar")
    point_searches = record_calls(monkeypatch, "select_nearest")
    rounds = solution.kmeans(datasets.generate_points("uniform", 2000, 4), 4).rounds
    assert len(point_searches) < 0.4 * 2000 * rounds


@pytest.mark.parametrize("search", SEARCHES)
def test_equal_starting_points_cost_at_most_one_distance_per_point(search, monkeypatch):
    force_search(monkeypatch, search)
    point_searches = record_calls(monkeypatch, "select_nearest")
    result = solution.kmeans(datasets.generate_points("zero_rows", 1000, 50), 50, 1)
    assert result.sizes == [1000] + [0] * 49
    assert sum(len(candidates) for _, candidates, _ in point_searches) <= 1000


def test_short_move_needs_fewer_additions_than_a_new_score(monkeypatch):
    points = datasets.generate_points("uniform", 2000, 5)
    (search,) = create_searches(points, 5)
    additions = record_calls(monkeypatch, "add_planes")
    counts = []
    for step in 0, 0.001, 0.001:
        additions.clear()
        centroids = [tuple(x + step for x in point) for point in points[:5]]
        search.find_candidate_masks(solution.create_initial_state(list(zip(*points)), centroids))
        counts.append(len(additions))
    assert counts[0] / 2 > counts[1] > counts[2] == 1  # the minimum's successor


def test_large_error_bound_is_refined_before_it_coarsens_the_scores(monkeypatch):
    """Without MAX_RELATIVE_ERROR, most points of this data set are ambiguous."""
    point_searches = record_calls(monkeypatch, "select_nearest")
    rounds = solution.kmeans(datasets.generate_points("offset", 6000, 8), 8, 10).rounds
    assert len(point_searches) < 0.1 * 6000 * rounds


@pytest.mark.parametrize(
    ("shape", "k"), [("sorted_blobs", 40), ("zero_squares", 8), ("uniform", 1)]
)
def test_centroids_that_scores_cannot_separate_are_not_scored(shape, k, monkeypatch):
    scorers = record_calls(monkeypatch, "Scorer")
    solution.kmeans(datasets.generate_points(shape, 1000, k), k, 1)
    assert scorers == []


@pytest.mark.parametrize("shape", ["sorted_blobs", "all_ties", "zero_squares"])
@pytest.mark.parametrize("k", [4, 64])
def test_points_with_many_candidates_share_one_list(shape, k, monkeypatch):
    point_searches = record_calls(monkeypatch, "select_nearest")
    solution.kmeans(datasets.generate_points(shape, 1000, k, 8), k, 1)
    assert len(point_searches) > 800
    assert len({id(candidates) for _, candidates, _ in point_searches}) <= 2  # one per search


def test_ties_refine_the_centroids_once_per_round(monkeypatch):
    exact_updates = record_calls(monkeypatch, "compute_centroids")
    point_searches = record_calls(monkeypatch, "select_nearest")
    assert solution.kmeans(datasets.generate_points("ramp", 600, 20), 20, 40).rounds == 40
    assert len(exact_updates) <= 40
    assert len(point_searches) < 0.25 * 600 * 40


def measure_retained_bytes(m, k):
    """Return the memory that the searches gain in a round."""
    points = datasets.generate_points("uniform", m, k, 2)
    searches = create_searches(points, k)
    state = solution.create_initial_state(list(zip(*points)), points[:k])
    for search in searches:
        search.cache_scores = False
    tracemalloc.start()
    run_round(searches, state)
    snapshot = tracemalloc.take_snapshot()
    tracemalloc.stop()
    return sum(trace.size for trace in snapshot.traces if trace.size > m // 10)


def test_memory_beyond_the_cache_does_not_grow_as_m_times_k():
    assert 0 < measure_retained_bytes(4000, 128) < 3 * measure_retained_bytes(4000, 8)


def test_pypy_keeps_no_tuple_per_point(monkeypatch):
    force_search(monkeypatch, "pypy")
    (search,) = create_searches(datasets.generate_points("uniform", 500, 3), 3)
    assert (len(search.indices), search.points) == (500, [])
