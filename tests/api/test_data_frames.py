"""`kmeans()` reads pandas, polars and pyarrow tables by rows. Needs the `tables` extra."""

import datetime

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


@pytest.mark.parametrize("index_names", [[None], ["year"], [None, "year"]])
def test_index_that_pandas_stored_in_a_pyarrow_table_is_no_coordinate(index_names):
    pandas, pyarrow = map(pytest.importorskip, ["pandas", "pyarrow"])
    index = pandas.MultiIndex.from_arrays([[700, 3, 90]] * len(index_names), names=index_names)
    frame = pandas.DataFrame({"x": [0, 10, 1]}, index)
    for table in pyarrow.table(frame), pyarrow.record_batch(frame):
        assert table.num_columns == 1 + len(index_names)
        assert kmeans(table, 2).centroids == [(0.5,), (10.0,)]


def test_index_that_pandas_stored_in_a_polars_table_is_no_coordinate():
    pandas, polars, pyarrow = map(pytest.importorskip, ["pandas", "polars", "pyarrow"])
    table = polars.DataFrame(pyarrow.table(pandas.DataFrame({"x": [0, 10, 1]}, [700, 3, 90])))
    assert table.width == 2
    assert kmeans(table, 2).centroids == [(0.5,), (10.0,)]


def test_polars_column_name_is_not_read_as_a_pattern():
    table = pytest.importorskip("polars").DataFrame({"^x.*$": [0, 10, 1], "*": [5, 7, 9]})
    assert kmeans(table, 2).centroids == [(0.5, 7.0), (10.0, 7.0)]


INVALID_COLUMNS = {  # the values, and the first invalid row
    "null integer": ([1, None, 3], 1),
    "null float": ([1.5, 2.5, None], 2),
    "text": (["1", "2", "3"], 0),
    "date": ([datetime.date(2024, 1, day) for day in (1, 2, 3)], 0),
    "datetime": ([datetime.datetime(2024, 1, day) for day in (1, 2, 3)], 0),
    "time": ([datetime.time(hour) for hour in (1, 2, 3)], 0),
    "duration": ([datetime.timedelta(days) for days in (1, 2, 3)], 0),
}


@pytest.mark.parametrize("name", INVALID_COLUMNS)
def test_value_that_is_not_a_number_is_an_error_with_its_row(create_table, name):
    values, row = INVALID_COLUMNS[name]
    alone = create_table({"y": values})
    for points in create_table({"x": [0, 10, 1], "y": values}), alone, alone["y"]:
        with pytest.raises(ValueError, match=f"^points .*row {row}: "):
            kmeans(points, 2)


def test_dictionary_encoded_column_gives_its_values_or_its_null():
    pyarrow = pytest.importorskip("pyarrow")
    valid, invalid = (pyarrow.array([5, 50, x]).dictionary_encode() for x in (7, None))
    for convert in (
        lambda column: column,
        lambda column: pyarrow.chunked_array([column]),
        lambda column: pyarrow.table({"x": column}),
        lambda column: pyarrow.record_batch({"x": column}),
        lambda column: pyarrow.table({"x": column}).to_pandas(),
    ):
        assert kmeans(convert(valid), 2).centroids == [(6.0,), (50.0,)]
        with pytest.raises(ValueError, match="^points .*row 2: "):
            kmeans(convert(invalid), 2)


def test_pandas_categorical_missing_value_beside_integers_is_an_error():
    pandas = pytest.importorskip("pandas")
    with pytest.raises(ValueError, match="^points .*row 2: "):
        kmeans(pandas.DataFrame({"x": [4, 5, 6], "y": pandas.Categorical([5, 50, None])}), 2)


def test_pandas_nullable_missing_value_is_an_error():
    pandas = pytest.importorskip("pandas")
    with pytest.raises(ValueError, match="^points "):
        kmeans(pandas.DataFrame({"x": [1, None, 3], "y": [4, 5, 6]}, dtype="Int64"), 2)
