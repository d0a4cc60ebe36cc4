"""Any bytes give points or a printable error; any notation of a problem gives its points."""

from hypothesis import given
from hypothesis import strategies as st

from support.readers import get_points, read_problem, read_table

FRAGMENTS = [*'012 \t\n\r,;，|".-−+e_x#%\0\x1a\xa0\u2003\ufeff', "nan", "1e200", "id", "sep="]
TEXTS = st.lists(st.sampled_from([*FRAGMENTS, "1 2 3\n", "1 2 3 4\n"]), max_size=40).map("".join)
INPUTS = st.binary(max_size=60) | TEXTS | TEXTS.map("1 2 3\n".__add__)
READERS = [
    read_problem,
    read_table,
    lambda data: read_table(data, header=True),
    lambda data: read_table(data, columns="2", header=False),
]


@given(INPUTS)
def test_any_bytes_give_valid_points_or_a_printable_error(data):
    for read in READERS:
        try:
            columns = read(data).columns
        except ValueError as error:
            assert str(error).isprintable()
        else:
            assert {len(column) for column in columns} == {len(columns[0])} != {0}
            assert all(abs(value) <= 1e150 for column in columns for value in column)


@given(st.lists(st.tuples(*[st.floats(-1e150, 1e150)] * 4), min_size=1, max_size=6), st.data())
def test_any_notation_of_a_problem_gives_its_points(points, data):
    def choose(*choices):
        return data.draw(st.sampled_from(choices))

    delimiter = choose(" ", "\t", "\u3000", ",", "，", ";", "|")
    newline = choose("\n", "\r\n", "\r")
    decimal_separator = choose(".", ",") if delimiter == ";" else "."

    def format_cell(text):
        text = text.replace("-", choose("-", "−")).replace(".", decimal_separator)
        return choose("{}", " {}", "{}\xa0", "{} " if delimiter.isspace() else '"{}"').format(text)

    def format_row(cells):
        end = choose("", delimiter, delimiter * 3) + newline
        blank_row = choose("", "", newline, delimiter * 2 + newline)
        return delimiter.join(map(format_cell, cells)) + end + blank_row

    text = choose("", "\ufeff") + choose("", "输入：", "1. 聚类识别" + newline)
    text += format_row(["1", str(len(points)), "5"]) + choose("", format_row("abcd"))
    for point in points:
        text += format_row([choose("{!r}", "{:+.17E}").format(x) for x in point])
    problem = read_problem(text + choose("", "\x1a"))
    assert get_points(problem) == points
    assert (problem.k, problem.max_rounds, problem.notice) == (1, 5, "")


@given(st.lists(st.tuples(*[st.integers(-(10**6), 10**6)] * 4), min_size=1, max_size=6))
def test_three_decimals_between_semicolons_give_their_points(rows):
    points = [tuple(value / 1000 for value in row) for row in rows]
    text = "".join(";".join(f"{x:.3f}" for x in point) + "\n" for point in points)
    assert get_points(read_problem(f"1;{len(points)};5\n{text}")) == points
    assert get_points(read_table(f"a;b;c;d\n{text}")) == points
