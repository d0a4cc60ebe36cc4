"""Generated problems match the reference, and transformed samples keep their output.

A failure prints its input, ready to replay.
"""

import pytest
from hypothesis import given, note
from hypothesis import strategies as st

import reference
import solution
from support import datasets
from support.comparison import SEARCHES, find_mismatched_fields, force_search
from support.processes import SAMPLE_DIRECTORY, SAMPLE_NAMES
from support.readers import run_main

VALUES = st.one_of(
    st.integers(-3, 3).map(float),
    st.integers(0, 20).map(lambda n: n / 10),
    st.floats(-1e150, 1e150),
    st.sampled_from([-0.0, 5e-324, 1e-162, 1e17, -1e17, 1e150, -1e150]),
)
TOLERANCES = st.sampled_from([1e-8, 1e-8, 0.0, 1e-16, 0.01, 1.0])


@st.composite
def generate_small_problems(draw):
    dimension = draw(st.integers(1, 4))
    points = draw(st.lists(st.tuples(*[VALUES] * dimension), min_size=1, max_size=24))
    return points, draw(st.integers(1, len(points))), draw(st.integers(0, 8))


@st.composite
def generate_shaped_problems(draw):
    """Return a data set, scaled and translated, with up to three extreme values."""
    m = draw(st.integers(30, 250))
    k = draw(st.integers(2, 7))
    dimension = draw(st.integers(1, 5))
    shape = draw(st.sampled_from(list(datasets.GENERATORS)))
    scale = draw(st.sampled_from([1.0, 1.0, -0.1, 1e-3, 1e-9, 1e-152]))
    offset = draw(st.sampled_from([0.0, 0.0, 0.1, 1e6, 1e11, -1e15]))
    points = datasets.generate_points(shape, m, k, dimension, draw(st.integers(0, 2**32)))
    points = [[x * scale + offset for x in point] for point in points]
    for index, value in draw(st.lists(st.tuples(st.integers(0, m - 1), VALUES), max_size=3)):
        points[index][index % dimension] = value
    return list(map(tuple, points)), k, draw(st.integers(1, 12))


PROBLEMS = generate_small_problems() | generate_shaped_problems()


@pytest.mark.parametrize("search", SEARCHES)
@given(problem=PROBLEMS, tolerance=TOLERANCES)
def test_result_matches_the_reference(search, problem, tolerance):
    note(f"--tolerance {tolerance}\n{datasets.format_problem(*problem)}")
    with pytest.MonkeyPatch.context() as monkeypatch:
        force_search(monkeypatch, search)
        assert not find_mismatched_fields(*problem, tolerance=tolerance)


@given(PROBLEMS)
def test_result_is_a_partition_that_keeps_equal_points_together(problem):
    points, k, max_rounds = problem
    note(datasets.format_problem(*problem))
    result = solution.kmeans(points, k, max_rounds)
    assert result.sizes == [result.labels.count(label) for label in range(k)]
    assert sum(result.sizes) == len(points)
    assert result.converged or result.rounds == max_rounds
    assert result.converged == (result.rounds > 0 and result.shift < 1e-8)
    assert len(set(zip(points, result.labels))) == len(set(points))


@given(generate_shaped_problems())
def test_negated_points_have_the_same_labels(problem):
    points, k, max_rounds = problem
    note(datasets.format_problem(*problem))
    negated = [[-x for x in point] for point in points]
    expected = solution.kmeans(points, k, max_rounds).labels
    assert solution.kmeans(negated, k, max_rounds).labels == expected


@given(
    name=st.sampled_from(SAMPLE_NAMES),
    signs=st.tuples(*[st.sampled_from([1, -1])] * 4),
    swaps_first_axes=st.booleans(),
    delimiter=st.sampled_from([" ", "\t", ",", ";"]),
    line_end=st.sampled_from(["\n", "\r\n"]),
)
def test_reflected_sample_keeps_its_output(name, signs, swaps_first_axes, delimiter, line_end):
    """Neither a sign nor the order of a sum's first two terms changes its rounding."""
    points, k, n = reference.parse_problem((SAMPLE_DIRECTORY / f"{name}.in").read_text())
    axes = (1, 0, 2, 3) if swaps_first_axes else (0, 1, 2, 3)
    points = [[signs[axis] * point[axis] for axis in axes] for point in points]
    text = datasets.format_problem(points, k, n).replace(" ", delimiter).replace("\n", line_end)
    note(text)
    assert run_main(text) == (0, (SAMPLE_DIRECTORY / f"{name}.out").read_text(), "")
