"""`kmeans()` reads pandas, polars and pyarrow tables by rows. Needs the `tables` extra."""

import pytest

from solution import kmeans

CONSTRUCTORS = {"pandas": "DataFrame", "polars": "DataFrame", "pyarrow": "table"}


@pytest.fixture(params=CONSTRUCTORS)
def create_table(request):
    return getattr(pytest.importorskip(request.param), CONSTRUCTORS[request.param])


def test_table_is_read_by_rows(create_table):
    points = create_table({"tolist": [0, 10, 1, 11], "items": [0.5, 9.0, 1.5, 7.0]})
    start = create_table({"x": [10, 0], "y": [9.0, 0.5]})
    assert kmeans(points, 2).centroids == [(0.5, 1.0), (10.5, 8.0)]
    assert kmeans(points, 2, start=start).labels == [1, 0, 1, 0]


def test_column_is_one_dimension(create_table):
    assert kmeans(create_table({"x": [0, 10, 1]})["x"], 2).centroids == [(0.5,), (10.0,)]


@pytest.mark.parametrize("column", [[1, None, 3], [1.5, None, 3.0], ["1", "2", "3"]])
def test_missing_value_or_text_is_an_error(create_table, column):
    with pytest.raises(ValueError, match="^points "):
        kmeans(create_table({"x": [0, 10, 1], "y": column}), 2)


def test_pandas_nullable_missing_value_is_an_error():
    pandas = pytest.importorskip("pandas")
    with pytest.raises(ValueError, match="^points "):
        kmeans(pandas.DataFrame({"x": [1, None, 3], "y": [4, 5, 6]}, dtype="Int64"), 2)
