"""A table from a real writer gives its original points or an error, never other points."""

import csv
import io

import numpy
import pytest
from hypothesis import assume, given, note
from hypothesis import strategies as st

from support.readers import get_points, read_table

VALUES = st.one_of(st.integers(-999, 999).map(lambda n: n / 8), st.floats(-1e150, 1e150))
TEXTS = ["Oslo", "New York", "Li, A", 'a "b"', "x;y", "two\nlines", "3,4,a\n5,6,b", "北区", ""]
NAMES = ["x", "y", "sepal length", "weight (kg)", "HUMID"]
DELIMITERS = st.sampled_from([",", ";", "\t", " ", "|"])


@st.composite
def generate_tables(draw):
    """Return points, and named columns: theirs, perhaps with a text and an identifier column."""
    dimension = draw(st.integers(1, len(NAMES)))
    points = draw(st.lists(st.tuples(*[VALUES] * dimension), min_size=1, max_size=14))
    columns = list(zip(NAMES, zip(*points)))
    if draw(st.booleans()):
        texts = [draw(st.sampled_from(TEXTS)) for _ in points]
        columns.insert(draw(st.integers(0, dimension)), ("note", texts))
    if draw(st.booleans()):
        columns.insert(0, ("sample_id", [draw(st.integers(1, 9999)) for _ in points]))
    return points, dict(columns)


def assert_points_or_error(text, points, is_unambiguous):
    note(text)
    try:
        actual = get_points(read_table(text))
    except ValueError:
        assert not is_unambiguous
    else:
        assert actual == points


@given(generate_tables(), DELIMITERS, st.booleans(), st.data())
def test_csv_writer_output_gives_the_points(table, delimiter, has_header, data):
    points, columns = table
    has_header |= "sample_id" in columns
    quoting = data.draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]))
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter=delimiter, quoting=quoting)
    has_title = has_header and data.draw(st.booleans())
    if has_title:
        writer.writerows([["Survey 2024"], []])
    if has_header:
        writer.writerow(columns)
    writer.writerows(zip(*columns.values()))
    is_title_as_wide = has_title and len(columns) == 1
    is_unambiguous = "note" not in columns and not is_title_as_wide
    assert_points_or_error(stream.getvalue(), points, is_unambiguous)


@given(generate_tables(), DELIMITERS, st.booleans(), st.booleans(), st.booleans())
def test_pandas_output_gives_the_points(table, delimiter, has_index, has_names, has_decimal_comma):
    pandas = pytest.importorskip("pandas")
    points, columns = table
    # An empty cell between spaces is indistinguishable from alignment.
    assume(delimiter != " " or "" not in columns.get("note", ()))
    frame = pandas.DataFrame(columns if has_names else points)
    decimal = "," if has_decimal_comma and delimiter == ";" else "."
    text = frame.to_csv(sep=delimiter, index=has_index, decimal=decimal)
    is_plain = has_names and "note" not in columns and delimiter != " " and decimal == "."
    assert_points_or_error(text, points, is_unambiguous=is_plain)


@given(generate_tables(), DELIMITERS, st.sampled_from(["%.18e", "%.17g", "%30.17g"]), st.data())
def test_savetxt_output_gives_the_points(table, delimiter, number_format, data):
    points, _ = table
    header = data.draw(st.sampled_from(["", delimiter.join("abcde"[: len(points[0])]), "seed 42"]))
    stream = io.StringIO()
    numpy.savetxt(stream, points, number_format, delimiter, header=header)
    assert_points_or_error(stream.getvalue(), points, is_unambiguous=number_format == "%.18e")
