"""`kmeans()` and `Clustering`."""

import copy
import datetime
import inspect
import math
import pickle
import pydoc
from array import array
from decimal import Decimal
from fractions import Fraction

import pytest

import reference
import solution
from solution import Clustering, kmeans
from support import datasets
from support.comparison import find_mismatched_fields

NINE = [(x,) for x in (2, 4, 10, 12, 3, 20, 30, 11, 25)]
FIVE = [(1, 2), (2, 2), (12, 13), (5, 6), (20, 9)]
POINTS = datasets.generate_points("uniform", 500, 4, 3)
FIELDS = [*reference.Result._fields, "groups", "within_ss", "between_ss"]


def test_published_results_are_reproduced():
    assert kmeans(NINE, 2).groups == [
        [(2,), (4,), (10,), (12,), (3,), (11,)],
        [(20,), (30,), (25,)],
    ]
    assert kmeans(NINE, 9).groups == [[point] for point in NINE]
    assert sorted(kmeans(FIVE, 3).groups) == [[(1, 2), (2, 2)], [(5, 6)], [(12, 13), (20, 9)]]


def test_every_field_matches_a_worked_example():
    result = kmeans([(0, 0), (10, 0), (0, 2), (10, 6)], 2, 1)
    assert (result.labels, result.sizes) == ([0, 1, 0, 1], [2, 2])
    assert repr(result.centroids) == "[(0.0, 1.0), (10.0, 3.0)]"
    assert repr(result.groups[0]) == "[(0.0, 0.0), (0.0, 2.0)]"
    assert (result.rounds, result.converged, result.shift) == (1, False, 9.0)
    assert result.within_ss == pytest.approx([2, 18])
    assert result.between_ss == pytest.approx(4 * (5**2 + 1**2))
    assert repr(result) == "Clustering(sizes=[2, 2], rounds=1, converged=False)"


def test_fields_are_documented_read_only_properties():
    assert {name for name in dir(Clustering) if not name.startswith("_")} == set(FIELDS)
    help_text = pydoc.render_doc(Clustering, renderer=pydoc.plaintext)
    for name in FIELDS:
        assert getattr(Clustering, name).__doc__ in help_text
        with pytest.raises(AttributeError):
            setattr(kmeans(FIVE, 2), name, None)


def test_help_documents_each_parameter():
    for name in inspect.signature(kmeans).parameters:
        assert f"\n{name}: " in inspect.getdoc(kmeans)


def test_zero_rounds_leave_every_point_in_cluster_zero():
    result = kmeans(FIVE, 2, 0)
    assert (result.labels, result.sizes, result.centroids) == ([0] * 5, [5, 0], FIVE[:2])
    assert (result.rounds, result.converged, result.shift) == (0, False, 0.0)


def test_defaults_are_300_rounds_and_a_tolerance_of_1e_minus_8():
    assert kmeans(NINE, 2, tolerance=0).rounds == 300
    assert kmeans([(0,), (1.9e-4,)], 1).rounds == 1  # a squared shift of 0.90e-8
    assert kmeans([(0,), (2.1e-4,)], 1).rounds == 2  # 1.10e-8


@pytest.mark.parametrize("shape", ["uniform", "skewed", "grid", "few_distinct", "huge"])
@pytest.mark.parametrize("max_rounds", [1, 20])
def test_sums_of_squares_add_up_to_the_total(shape, max_rounds):
    points = datasets.generate_points(shape, 200, 5, 3)
    columns = [list(map(Fraction, column)) for column in zip(*points)]
    total = sum(sum(x * x for x in xs) - sum(xs) ** 2 / len(xs) for xs in columns)
    result = kmeans(points, 5, max_rounds)
    assert sum(result.within_ss) + result.between_ss == pytest.approx(float(total), rel=1e-11)


def test_hundreds_of_dimensions_match_the_reference():
    assert not find_mismatched_fields(datasets.generate_points("blobs", 140, 3, 300), 3, 4)


@pytest.mark.parametrize(
    "convert",
    [
        lambda points: (iter(point) for point in points),
        lambda points: [array("d", point) for point in points],
        lambda points: [list(map(Fraction, point)) for point in points],
        lambda points: [list(map(Decimal, point)) for point in points],
        lambda points: dict(enumerate(points)).values(),
    ],
)
def test_any_iterable_of_rows_gives_the_same_centroids(convert):
    result = kmeans(convert(POINTS), 4, start=convert(POINTS[5:9]))
    assert repr(result.centroids) == repr(reference.kmeans(POINTS, 4, start=POINTS[5:9]).centroids)


@pytest.mark.parametrize("convert", [list, iter])
def test_flat_sequence_is_one_dimension(convert):
    result = kmeans(convert([x for (x,) in NINE]), 2, start=convert([2, 4]))
    assert result.centroids == [(7.0,), (25.0,)]


def test_points_are_neither_modified_nor_referenced():
    points = [list(point) for point in FIVE]
    result = kmeans(points, 1)
    assert points == [list(point) for point in FIVE]
    points[0][0] = 99
    assert result.groups == [FIVE]


def test_start_continues_a_clustering():
    expected = reference.kmeans(POINTS, 4)
    result = kmeans(POINTS, 4, start=kmeans(POINTS, 4, 3).centroids)
    assert (result.centroids, result.rounds + 3) == (expected.centroids, expected.rounds)


@pytest.mark.parametrize("m", [100, 500])
def test_each_round_stays_valid_after_the_run(m):
    results = []
    last = kmeans(POINTS[:m], 4, on_round=results.append)
    assert len(results) == last.rounds > 4
    for rounds, result in reversed(list(enumerate(results, 1))):
        expected = reference.kmeans(POINTS[:m], 4, rounds)
        assert tuple(getattr(result, name) for name in expected._fields) == expected


def test_callback_that_modifies_fields_does_not_change_the_run():
    def clear_fields(result):
        for name in ("labels", "sizes", "centroids", "groups"):
            getattr(result, name).clear()

    result = kmeans(POINTS, 4, 6, on_round=clear_fields)
    assert result.shift == reference.kmeans(POINTS, 4, 6).shift > 0


def test_true_callback_result_stops_the_run():
    result = kmeans(POINTS, 4, on_round=lambda result: result.rounds == 2)
    assert (result.labels, result.converged) == (reference.kmeans(POINTS, 4, 2).labels, False)


def test_result_can_be_copied_and_pickled():
    result = kmeans(POINTS, 100, 2)
    for duplicate in (copy.deepcopy(result), pickle.loads(pickle.dumps(result))):
        assert duplicate.centroids == reference.kmeans(POINTS, 100, 2).centroids
    assert len(repr(result)) < 100


def test_exact_centroids_are_computed_once_and_only_when_read(monkeypatch):
    result = kmeans(POINTS, 4, 3)
    calls = []
    compute = solution.compute_centroids
    monkeypatch.setattr(solution, "compute_centroids", lambda *a: calls.append(a) or compute(*a))
    assert (result.sizes, calls) == (reference.kmeans(POINTS, 4, 3).sizes, [])
    assert result.centroids is result.centroids
    assert len(result.within_ss) == 4
    assert len(calls) == 1


@pytest.mark.parametrize(
    ("arguments", "pattern"),
    [
        ({"points": NINE, "k": 12}, "^k must be an integer from 1 to m = 9, got 12"),
        ({"k": 0}, "^k .* got 0"),
        ({"k": 2.0}, "^k .* got 2.0"),
        ({"k": "2"}, "^k .* got '2'"),
        ({"max_rounds": -1}, "max_rounds.* got -1"),
        ({"max_rounds": 1.5}, "max_rounds.* got 1.5"),
        ({"tolerance": -1e-9}, "^tolerance .* got -1e-09"),
        ({"tolerance": math.nan}, "^tolerance .* got nan"),
        ({"tolerance": "0"}, "^tolerance .* got '0'"),
        ({"tolerance": 10**400}, r"^tolerance .* got 1000+\.\.\.0+$"),
        ({"tolerance": Decimal("NaN")}, "^tolerance .* got Decimal"),
        ({"tolerance": Decimal("sNaN")}, "^tolerance .* got Decimal"),
        ({"on_round": 3}, "^on_round must be callable, got 3"),
        ({"points": None}, "^points .*NoneType"),
        ({"points": []}, "^points .*empty"),
        ({"points": [(), ()]}, "^points .*empty"),
        ({"points": [(1, 2), (3,), (4, 5, 6)]}, r"^points .*row 1: .*ragged.*\[1, 2\]"),
        ({"points": [1, (2, 3)]}, "^points .*tuple"),
        ({"points": ["12", "34"]}, "^points .*str '12'"),
        ({"points": [b"12", b"34"]}, "^points .*bytes"),
        ({"points": [("1",), ("2",)]}, "^points .*str"),
        ({"points": [{0: 5, 1: 6}, {0: 7, 1: 8}]}, "^points .*dict"),
        ({"points": {1: (5, 6), 2: (7, 8)}}, "^points .*dict"),
        ({"points": [{1, 2}, {3, 4}]}, "^points .*set"),
        ({"points": [(1,), (math.nan,)]}, "^points .*nan is not finite"),
        ({"points": [(1,), (1j,)]}, "^points .*complex"),
        ({"points": [(1,), (-1.0000001e150,)]}, "^points .*1e150"),
        ({"points": [(1,), (10**400,)]}, "^points .*too large"),
        ({"start": FIVE[:3]}, r"^start must have shape \(2, 2\), got \(3, 2\)"),
        ({"start": NINE[:2]}, r"^start must have shape \(2, 2\), got \(2, 1\)"),
        ({"start": [(0, 0), (0, math.nan)]}, "^start .*nan"),
    ],
)
def test_invalid_argument_raises_value_error_that_names_it(arguments, pattern):
    with pytest.raises(ValueError, match=pattern):
        kmeans(**{"points": FIVE, "k": 2, **arguments})


@pytest.mark.parametrize(
    "value",
    [
        *[math.nan, math.inf, 1e151, 10**400, Decimal("sNaN"), None, "1", 1j, [1]],
        *[datetime.date(2024, 1, 5), datetime.timedelta(1)],
    ],
    ids=lambda value: repr(value)[:20],
)
def test_error_about_a_value_gives_its_row(value):
    with pytest.raises(ValueError, match="^points .*row 2: "):
        kmeans([(1, 2), (3, 4), (5, value), (value, 8)], 2)
    with pytest.raises(ValueError, match="^start .*row 1: "):
        kmeans(FIVE, 2, start=[(1, 2), (value, 4)])


@pytest.mark.parametrize("tolerance", [Decimal("0.5"), Fraction(1, 2), 1])
def test_tolerance_may_be_any_real_number(tolerance):
    expected = reference.kmeans(NINE, 2, tolerance=float(tolerance))
    assert kmeans(NINE, 2, tolerance=tolerance).rounds == expected.rounds
