"""`kmeans()` reads NumPy's arrays and scalars, and rejects those that are not real numbers."""

import pytest

import reference
from solution import kmeans
from support import datasets

numpy = pytest.importorskip("numpy")

POINTS = datasets.generate_points("uniform", 500, 4, 3)
VALUES = [2, 4, 10, 12, 3, 20, 30, 11, 25]
MASKED = numpy.ma.array([[1.0, 2.0], [3.0, 4.0]], mask=[[0, 0], [0, 1]])


@pytest.mark.parametrize(
    "convert",
    [
        numpy.array,
        numpy.asfortranarray,
        numpy.ma.array,
        lambda points: [numpy.array(point) for point in points],
        lambda points: numpy.array(points, numpy.longdouble),
        lambda points: numpy.array(points, object),
        lambda points: numpy.array(points, "f8,f8,f8"),
    ],
)
def test_array_gives_the_centroids_of_its_rows(convert):
    result = kmeans(convert(POINTS), numpy.int64(4), start=convert(POINTS[5:9]))
    assert repr(result.centroids) == repr(reference.kmeans(POINTS, 4, start=POINTS[5:9]).centroids)


@pytest.mark.parametrize("convert", [numpy.array, lambda xs: list(numpy.array(xs))])
def test_flat_array_is_one_dimension(convert):
    assert kmeans(convert(VALUES), 2, start=convert([2, 4])).centroids == [(7.0,), (25.0,)]


def test_tolerance_may_be_a_numpy_scalar():
    expected = reference.kmeans(list(zip(VALUES)), 2, tolerance=0.5)
    assert kmeans(VALUES, 2, tolerance=numpy.float32(0.5)).rounds == expected.rounds


@pytest.mark.parametrize(
    ("arguments", "pattern"),
    [
        ({"tolerance": numpy.array([0.1])}, "^tolerance .* got array"),
        ({"tolerance": numpy.array([0.1, 0.2])}, "^tolerance .* got array"),
        ({"tolerance": numpy.complex128(1)}, "^tolerance .* got np.complex"),
        ({"points": numpy.zeros((2, 2, 1))}, "^points .*list"),
        ({"points": memoryview(numpy.zeros((2, 2)))}, "^points .*multi-dimensional"),
        ({"points": MASKED}, "^points .*NoneType"),
        ({"points": list(MASKED)}, "^points .*NoneType"),
        ({"points": list(map(tuple, MASKED))}, "^points .*Masked"),
        ({"points": [(1,), (numpy.float32("-inf"),)]}, "^points .*-inf is not finite"),
        ({"points": [(1,), (numpy.complex64(1j),)]}, "^points .*complex"),
    ],
)
def test_invalid_array_raises_value_error_that_names_it(arguments, pattern):
    with pytest.raises(ValueError, match=pattern):
        kmeans(**{"points": VALUES, "k": 2, **arguments})


@pytest.mark.parametrize(
    "value",
    [numpy.ma.masked, numpy.clongdouble(1j), numpy.datetime64(5, "ns"), numpy.timedelta64(5, "ns")],
    ids=lambda value: repr(value)[:20],
)
def test_error_about_a_scalar_gives_its_row(value):
    with pytest.raises(ValueError, match="^points .*row 2: "):
        kmeans([(1, 2), (3, 4), (5, value), (value, 8)], 2)
    with pytest.raises(ValueError, match="^start .*row 1: "):
        kmeans([(1, 2), (3, 4)], 2, start=[(1, 2), (value, 4)])


@pytest.mark.parametrize("shape", [(3,), (3, 2)])
@pytest.mark.parametrize("dtype", ["M8[ns]", "M8[D]", "m8[ns]", "c8", "G", "U1", "f8,M8[ns]"])
def test_array_of_times_complex_numbers_or_text_is_an_error(dtype, shape):
    with pytest.raises(ValueError, match="^points .*row 0: "):
        kmeans(numpy.ones(shape, int).astype(dtype), 2)
