"""A table from a real writer gives its points, or an error whose advice leads to them."""

import csv
import io
import re

import pytest
from hypothesis import assume, given, note
from hypothesis import strategies as st

from support.readers import get_points, read_table

VALUES = st.one_of(st.integers(-999, 999).map(lambda n: n / 8), st.floats(-1e150, 1e150))
CSV_NOTE = "3,4,a\n5,6,b"
TEXTS = ["Oslo", "New York", "Li, A", 'a "b"', "x;y", "two\nlines", CSV_NOTE, "北区", ""]
NAMES = ["x", "y", "sepal length", "weight (kg)", "HUMID"]
NAME_LISTS = st.one_of(st.permutations(NAMES), st.sampled_from([range(5), range(2020, 2025)]))
DELIMITERS = st.sampled_from([",", ";", "\t", " ", "|"])


@st.composite
def generate_tables(draw, texts=TEXTS):
    """Return points, and named columns: theirs, perhaps with a text and an identifier column."""
    dimension = draw(st.integers(1, len(NAMES)))
    points = draw(st.lists(st.tuples(*[VALUES] * dimension), min_size=1, max_size=14))
    names = draw(NAME_LISTS)
    columns = list(zip(names, zip(*points)))
    if draw(st.booleans()):
        notes = [draw(st.sampled_from(texts)) for _ in points]
        columns.insert(draw(st.integers(0, dimension)), ("note", notes))
    if draw(st.booleans()):
        columns.insert(0, ("sample_id", [draw(st.integers(1, 9999)) for _ in points]))
    return points, dict(columns)


def format_selection(names, has_index=False):
    """Return the value of --columns that lists the coordinates by number."""
    numbered_names = enumerate(names, 2 if has_index else 1)
    return ",".join(str(i) for i, name in numbered_names if name not in ("note", "sample_id"))


def has_text_names(columns):
    return all(isinstance(name, str) for name in columns)


def assume_no_empty_cell_between_spaces(delimiter, columns):
    """Such a cell is indistinguishable from alignment."""
    assume(delimiter != " " or "" not in columns.get("note", ()))


def follow_advice(text, selection, options):
    """Yield the points that each way of following the errors' advice leads to."""
    try:
        yield get_points(read_table(text, **options))
        return
    except ValueError as error:
        message = str(error)
    note(f"{options}: {message}")
    choices = [{}]
    if "header" not in options:
        choices += [{"header": name == "--header"} for name in re.findall(r"--\S*header", message)]
    if "--columns" in message and "columns" not in options:
        choices += [{**choice, "columns": selection} for choice in choices]
    for choice in choices:
        if "delete it" in message:
            lines = text.splitlines(keepends=True)
            del lines[int(re.match(r"line (\d+)", message)[1]) - 1]
            yield from follow_advice("".join(lines), selection, options | choice)
        elif choice:
            yield from follow_advice(text, selection, options | choice)


def assert_points_or_advice(text, points, selection, is_unambiguous):
    note(text)
    try:
        actual = get_points(read_table(text))
    except ValueError as error:
        assert not is_unambiguous
        # No option sets the delimiter, which a CSV note or a lone decimal comma can imitate.
        has_false_commas = CSV_NOTE in text or re.fullmatch(r"[^;,]+(\n-?\d+,[^;,]+)+", text)
        if re.search("--(header|no-header|columns)", str(error)) and not has_false_commas:
            assert points in follow_advice(text, selection, {})
    else:
        assert actual == points


@given(generate_tables(), DELIMITERS, st.booleans(), st.data())
def test_csv_writer_output_gives_the_points(table, delimiter, has_header, data):
    points, columns = table
    assume_no_empty_cell_between_spaces(delimiter, columns)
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
    # A title may be the name of one column or, as R writes it, of the second of two.
    may_be_header = has_title and len(columns) <= 2
    assume(has_text_names(columns) or not may_be_header)
    is_plain = "note" not in columns and has_text_names(columns) and not may_be_header
    assert_points_or_advice(stream.getvalue(), points, format_selection(columns), is_plain)


@given(generate_tables(), DELIMITERS, st.booleans(), st.booleans())
def test_pandas_to_csv_output_gives_the_points(table, delimiter, has_index, has_decimal_comma):
    pandas = pytest.importorskip("pandas")
    points, columns = table
    assume_no_empty_cell_between_spaces(delimiter, columns)
    decimal = "," if has_decimal_comma and delimiter == ";" else "."
    text = pandas.DataFrame(columns).to_csv(sep=delimiter, index=has_index, decimal=decimal)
    is_plain = has_text_names(columns) and "note" not in columns and delimiter != " "
    is_plain &= decimal == "."
    assert_points_or_advice(text, points, format_selection(columns, has_index), is_plain)


@given(generate_tables(texts=["Oslo", "北区"]), st.booleans(), st.data())
def test_pandas_to_string_output_gives_the_points(table, has_index, data):
    pandas = pytest.importorskip("pandas")
    points, columns = table
    index = data.draw(st.permutations(range(len(points))))
    text = pandas.DataFrame(columns, index).to_string(index=has_index, float_format=str)
    is_plain = not has_index and set(columns) <= {"x", "y", "HUMID", "note", "sample_id"}
    assert_points_or_advice(text, points, format_selection(columns, has_index), is_plain)


@given(generate_tables(), DELIMITERS, st.sampled_from(["%.18e", "%.17g", "%30.17g"]), st.data())
def test_savetxt_output_gives_the_points(table, delimiter, number_format, data):
    numpy = pytest.importorskip("numpy")
    points, _ = table
    names = "abcde"[: len(points[0])]
    header = data.draw(st.sampled_from(["", delimiter.join(names), "seed 42"]))
    stream = io.StringIO()
    numpy.savetxt(stream, points, number_format, delimiter, header=header)
    is_unambiguous = number_format == "%.18e"
    assert_points_or_advice(stream.getvalue(), points, format_selection(names), is_unambiguous)
