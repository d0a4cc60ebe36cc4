"""Each error bound holds, against rational arithmetic. README.md derives the bounds."""

import copy
import math
import random
from fractions import Fraction

import pytest

import reference
import solution
from support import datasets
from support.comparison import create_searches, force_search, run_round

SHAPES = ["uniform", "skewed", "grid", "mirrored", "near_bisectors", "outliers", "offset"]
SHAPES += ["huge_offset", "cancelling", "huge", "minute", "underflow", "denormal"]


def compute_real_square(a, b):
    """Return the squared distance without rounding."""
    return sum((Fraction(x) - Fraction(y)) ** 2 for x, y in zip(a, b))


def compute_real_root(square):
    """Return the square root of a Fraction, to within 2**-1200."""
    return Fraction(math.isqrt((square.numerator << 2400) // square.denominator), 1 << 1200)


def compute_real_distance(a, b):
    return compute_real_root(compute_real_square(a, b))


def decode_value(planes, position):
    return sum((plane >> position & 1) << bit for bit, plane in enumerate(planes))


def iterate_rounds(points, k, round_count):
    """Yield the searches, the state after each round, and the reference's centroids."""
    columns = list(zip(*points))
    searches = create_searches(points, k)
    state = solution.create_initial_state(columns, points[:k])
    centroids = points[:k]
    for _ in range(round_count):
        state = run_round(searches, state)
        centroids = reference.kmeans(points, k, 1, start=centroids).centroids
        yield searches, state, centroids


def perturb_state(state, error, rng):
    """Return a copy of `state` whose non-empty centroids are off by up to its new `error_bound`."""
    perturbed = copy.copy(state)
    centroids = []
    for centroid, size in zip(perturbed.refine_centroids(), state.sizes):
        direction = [rng.gauss(0, 1) for _ in centroid]
        length = 0.99 * error / math.hypot(*direction)
        moved = tuple(x + step * length for x, step in zip(centroid, direction))
        centroids.append(moved if size and math.dist(moved, centroid) <= error else centroid)
    perturbed.centroids, perturbed.error_bound = centroids, error
    return perturbed


def update_margins(search, columns, centroids):
    """Run a scalar search on exact `centroids`, and return its margins."""
    list(search.find_moves(solution.create_initial_state(columns, centroids)))
    return search.margins[:]


@pytest.mark.parametrize("dimension", [1, 4, 300])
@pytest.mark.parametrize("shape", SHAPES)
def test_rounding_bound_covers_two_distances_twice(shape, dimension):
    points = datasets.generate_points(shape, 12, 2, dimension)
    for a, b in zip(points, points[1:]):
        real = compute_real_distance(a, b)
        rule = compute_real_root(Fraction(reference.compute_squared_distance(a, b)))
        for estimate in math.dist(a, b), math.sqrt(solution.compute_squared_distance(a, b)):
            error = abs(rule - real) + abs(Fraction(estimate) - real)
            assert 4 * error <= solution.compute_rounding_bound(estimate, dimension)


@pytest.mark.parametrize("search", ["scalar", "bit-sliced"])
@pytest.mark.parametrize("shape", datasets.GENERATORS)
def test_estimated_centroids_are_within_the_error_bound(shape, search, monkeypatch):
    force_search(monkeypatch, search)
    points = datasets.generate_points(shape, 300, 4, 2)
    for _, state, centroids in iterate_rounds(points, 4, 8):
        for estimate, exact in zip(state.centroids, centroids):
            assert compute_real_square(estimate, exact) <= Fraction(state.error_bound) ** 2
        for point, label in zip(points, state.labels):
            assert math.hypot(*point) <= state.norm_bounds[label]


@pytest.mark.parametrize("scale", [1.0, 1e-320])
@pytest.mark.parametrize("removed_count", [1, 150, 299])
def test_error_bound_grows_when_a_cluster_shrinks(removed_count, scale):
    points = [(x * scale,) for (x,) in datasets.generate_points("uniform", 301, 1, 1)]
    labels = [0] * 300 + [1]
    first = solution.State(list(zip(*points)), 1, labels, [300, 1], [scale] * 2, points[:2], 1.0)
    previous = perturb_state(first, 1e-6 * scale, random.Random(0))
    labels = [1] * removed_count + labels[removed_count:]
    state = solution.update_clusters(previous, [(1, list(range(removed_count)), scale)])
    for label, estimate in enumerate(state.centroids):
        expected = reference.compute_mean([p for p, j in zip(points, labels) if j == label])
        assert math.dist(estimate, expected) <= state.error_bound


@pytest.mark.parametrize("search", ["scalar", "bit-sliced"])
@pytest.mark.parametrize("error", [1e-9, 4e-7, 1e-3, 0.1, 3.0])
@pytest.mark.parametrize("shape", ["uniform", "mirrored", "near_bisectors", "decimal_grid"])
def test_labels_are_exact_for_any_estimate_within_its_bound(shape, error, search, monkeypatch):
    force_search(monkeypatch, search)
    rng = random.Random(0)
    points = datasets.generate_points(shape, 200, 4, 2)
    ((searches, state, _),) = iterate_rounds(points, 4, 1)
    for round_number in range(2, 8):
        state = run_round(searches, perturb_state(state, error, rng))
        assert list(state.labels) == reference.kmeans(points, 4, round_number, tolerance=0).labels


@pytest.mark.parametrize("errors", [(0.01, 0.0), (0.0, 0.01)])
def test_convergence_is_exact_for_any_estimate_within_its_bound(errors):
    points = datasets.generate_points("uniform", 50, 2, 2)
    states = [state for _, state, _ in iterate_rounds(points, 2, 2)]
    shift = reference.kmeans(points, 2, 2).shift
    for seed in range(10):
        for tolerance in 0.99 * shift, 1.01 * shift:
            pair = map(perturb_state, states, errors, [random.Random(seed)] * 2)
            assert solution.has_converged(*pair, tolerance) == (shift < tolerance)


@pytest.mark.parametrize("error", [0.0, 1e-3])
@pytest.mark.parametrize("shape", ["uniform", "line", "grid", "zero_rows", "underflow", "huge"])
def test_positive_margin_is_a_lower_bound(shape, error, monkeypatch):
    force_search(monkeypatch, "scalar")
    rng = random.Random(0)
    points = datasets.generate_points(shape, 40, 3, 1)
    (((search,), state, _),) = iterate_rounds(points, 3, 1)
    for _ in range(5):
        centroids = state.refine_centroids()
        state = run_round([search], perturb_state(state, error, rng))
        for point, label, margin in zip(points, state.labels, search.margins):
            own_distance = compute_real_distance(point, centroids[label])
            for other in set(centroids) - {centroids[label]}:
                assert margin <= max(compute_real_distance(point, other) - own_distance, 0)


def test_margin_falls_even_when_its_decrease_is_below_its_precision():
    points = [(0.0,), (1e20,)]
    search = solution.ScalarSearch([0], points[:1], [0.0], None)
    (before,) = update_margins(search, list(zip(*points)), points)
    (after,) = update_margins(search, list(zip(*points)), [(1.0,), (1e20,)])
    assert Fraction(after) <= Fraction(before) - 1


def test_margin_falls_by_more_than_the_rule_can_round_two_steps():
    dimension = 400
    start = [(x,) + (0.0,) * (dimension - 1) for x in (0.0, 4.0)]
    moved = [(x,) + (0.0,) * (dimension - 1) for x in (-1.0, 3.0)]
    search = solution.ScalarSearch([0], start[:1], [0.0], None)
    (before,) = update_margins(search, list(zip(*start)), start)
    (after,) = update_margins(search, list(zip(*start)), moved)
    assert before - after >= 2 * (1 + (dimension + 2) / 4 * solution.MACHINE_EPSILON)


def test_grid_holds_the_nearest_step_and_its_radius_covers_the_inliers():
    half_extent = 0.5 + solution.BOX_PADDING
    step = half_extent / 2 ** (solution.GRID_BITS - 1)
    column = [x for (x,) in datasets.generate_points("uniform", 100, 1, 1)]
    column += [0.5 - half_extent - 0.4 * step, 0.5 - half_extent - 0.6 * step, 2.0, -1e150]
    grid = solution.quantize_columns([column], [(0.0,), (1.0,)])
    assert grid.inlier_mask == (1 << 101) - 1
    for position, x in enumerate(column[:101]):
        assert abs(x - 0.5) <= grid.radius
        expected = round((Fraction(x) - Fraction(0.5 - half_extent)) / Fraction(step))
        assert decode_value(grid.coordinates[0], position) == expected


def measure_score_error(search, points, centroids):
    """Return the largest error of the cached scores, in resolutions, for exact `centroids`."""
    grid, scorer = search.grid, search.scorer
    errors = []
    for position in solution.select_by_mask(range(len(points)), grid.inlier_mask)[:10]:
        point = points[position]
        base = Fraction(grid.radius) ** 2 - compute_real_square(point, grid.center)
        for label, score in scorer.scores.items():
            real = (compute_real_square(point, centroids[label]) + base) / Fraction(
                scorer.resolution
            )
            errors.append(
                abs(Fraction(decode_value(score.planes, position), scorer.units) - real - 1)
            )
    return max(errors)


@pytest.mark.parametrize("gap", [1.0, 1e-9], ids=["apart", "close enough to need INPUT_SHARE"])
@pytest.mark.parametrize(("dimension", "round_count"), [(1, 400), (4, 40)])
@pytest.mark.parametrize("shape", ["uniform", "skewed", "grid", "offset", "huge", "minute"])
def test_score_is_within_half_a_resolution(shape, dimension, round_count, gap, monkeypatch):
    force_search(monkeypatch, "bit-sliced")
    monkeypatch.setattr(solution, "MIN_SCORE_SPREAD", 0)
    rng = random.Random(dimension)
    points = datasets.generate_points(shape, 128, 2, dimension)
    columns = list(zip(*points))
    search = next(solution.create_searches(columns, 2))
    first, second = search.grid.sample[:2]
    centroids = [first, tuple(a + gap * (b - a) for a, b in zip(first, second))]
    centroids[1] = tuple(math.nextafter(x, math.inf) for x in centroids[1])
    for round_number in range(round_count):
        # Equal steps repeat their truncation errors, which then accumulate.
        sign = 1 if round_number // 30 % 2 else -1
        if round_number % 30 == 0:
            step = [sign * half * rng.uniform(0.01, 0.02) for half in search.grid.half_extents]
        centroids = [tuple(x + dx for x, dx in zip(centroid, step)) for centroid in centroids]
        masks = search.find_candidate_masks(solution.create_initial_state(columns, centroids))
        if len(masks) == 2 and round_number % 5 == 0:
            assert measure_score_error(search, points, centroids) <= 1 / 2


@pytest.mark.parametrize("seed", range(5))
def test_score_is_within_half_a_resolution_of_the_exact_centroid(seed, monkeypatch):
    force_search(monkeypatch, "bit-sliced")
    monkeypatch.setattr(solution, "MAX_RELATIVE_ERROR", math.inf)
    monkeypatch.setattr(solution, "MIN_SCORE_SPREAD", 0)
    points = datasets.generate_points("uniform", 128, 3, 2, seed)
    (((search,), state, centroids),) = iterate_rounds(points, 3, 1)
    search.find_candidate_masks(perturb_state(state, 0.05, random.Random(seed)))
    assert measure_score_error(search, points, centroids) <= 1 / 2


@pytest.mark.parametrize("dimension", [1, 4, 30])
def test_weights_and_term_counts_are_within_their_shares(dimension, monkeypatch):
    force_search(monkeypatch, "bit-sliced")
    monkeypatch.setattr(solution, "RESOLUTION_PER_CENTROID", 0)  # the finest valid resolution
    points = datasets.generate_points("uniform", 128, 20, dimension)
    (((search,), _, _),) = iterate_rounds(points, 20, 1)
    grid, scorer = search.grid, search.scorer
    assert len(scorer.scores) == 20
    for score in scorer.scores.values():
        axes = zip(score.centroid, grid.center, grid.half_extents)
        rises = [2 * (center - x) * half / scorer.resolution for x, center, half in axes]
        assert sum(abs(r - w / scorer.units) for r, w in zip(rises, score.weights)) <= 3 / 16
        assert score.term_count < solution.MAX_TERMS_PER_AXIS * dimension


def test_truncation_error_is_within_half_a_unit_per_term(monkeypatch):
    force_search(monkeypatch, "bit-sliced")
    points = datasets.generate_points("uniform", 128, 3, 2)
    *_, ((search,), _, _) = iterate_rounds(points, 3, 4)
    grid, scorer = search.grid, search.scorer
    for score in scorer.scores.values():
        center_score = compute_real_square(score.centroid, grid.center) + Fraction(grid.radius) ** 2
        for position in range(128):
            expected = (center_score / Fraction(scorer.resolution) + 1) * scorer.units
            for weight, planes in zip(score.weights, grid.coordinates):
                expected += weight * (Fraction(decode_value(planes, position), 2**22) - 1)
            assert (
                abs(decode_value(score.planes, position) - expected) <= (score.term_count + 1) / 2
            )


@pytest.mark.parametrize("shape", datasets.GENERATORS)
def test_candidate_masks_contain_the_nearest_centroid(shape, monkeypatch):
    force_search(monkeypatch, "bit-sliced")
    points = datasets.generate_points(shape, 200, 5, 3)
    for searches, state, centroids in iterate_rounds(points, 5, 4):
        search = searches[0]
        masks = search.find_candidate_masks(copy.copy(state))
        for index in solution.select_by_mask(range(200), search.grid.inlier_mask):
            assert masks[reference.find_nearest_centroid(points[index], centroids)] >> index & 1
