"""Each accepted form of a problem gives the clean file's points; each error names its cause."""

import pytest

from support import datasets
from support.processes import assert_rejected
from support.readers import get_points, read_problem, run_main

HEADER = "2 3 9\n"
ROWS = "0.5 0 -1 2\n9 8.5 9 7\n1 0 1.5 0.25\n"
POINTS = [(0.5, 0, -1, 2), (9, 8.5, 9, 7), (1, 0, 1.5, 0.25)]
CLEAN = HEADER + ROWS
CSV = CLEAN.replace(" ", ",")
SEMICOLONS = CLEAN.replace(" ", ";").replace(".", ",")


def quote_cells(text, delimiter):
    lines = (line.replace(delimiter, f'"{delimiter} "') for line in text.splitlines())
    return "".join(f'"{line}" \n' for line in lines)


ACCEPTED = {
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "blank lines": "\n \n" + CLEAN.replace("\n", "\n\n\t\u2003\n"),
    "300,000 blank lines": "\n" * 300_000 + CLEAN,
    "no final newline": CLEAN.strip(),
    "Ctrl-Z": CLEAN + "\x1a",
    "Ctrl-Z on the last row": CLEAN.strip() + "\x1a",
    "tabs": CLEAN.replace(" ", "\t"),
    "mixed spaces": CLEAN.replace(" ", "\t\t", 3).replace(" ", "\xa0\u3000 ").replace("\n", " \n "),
    "number notations": "+2 03 9\n.5 -0 −1. +2\n9 85E-1 9 7\n1 0 1.5 0.025e1\n",
    "commas": CSV,
    "commas below a header with spaces": HEADER + ROWS.replace(" ", ","),
    "full-width commas": CSV.replace(",", "，"),
    "vertical bars": CSV.replace(",", "|"),
    "padded cells": CSV.replace(",", " , "),
    "wide spaces below a title": "Input:\n" + CLEAN.replace(" ", "\u3000"),
    "tabs after rows below a title": "Input:\n" + CLEAN.replace("\n", "\t\n"),
    "quoted cells": quote_cells(CSV, ","),
    "semicolons": CLEAN.replace(" ", ";"),
    "decimal commas": SEMICOLONS,
    "quoted decimal commas": quote_cells(SEMICOLONS, ";"),
    "sep line": "sep=|\n" + CLEAN.replace(" ", "|"),
    "trailing empty cells": CSV.replace("\n", ',, \n,"",\n'),
    "trailing empty cells between semicolons": SEMICOLONS.replace("\n", ";\n;;;\n"),
    "titles": "输入例子：\n" + HEADER + "x1 x2 x3 x4\n" + ROWS,
    "a title with a number": "Example 1\n" + CLEAN,
    "a numbered title": "1. 聚类识别\n" + CLEAN,
    "titles that start or end with a number": "2024 exam\n7\nTime limit: 2\n" + CLEAN,
    "a prefix": "输入：" + CLEAN,
    "a numbered prefix before commas": "Example 1: Input: " + CSV,
    "numbered column names": HEADER + "Feature 1,Feature 2,Feature 3,Feature 4\n" + ROWS,
    "one line": CLEAN.replace("\n", " "),
    "one number per line": CLEAN.replace(" ", "\n"),
    "a wrapped row": CLEAN.replace("9 7\n1", "9\n7 1"),
}


@pytest.mark.parametrize("form", ACCEPTED)
def test_accepted_form_gives_the_clean_points(form):
    problem = read_problem(ACCEPTED[form])
    assert (problem.k, problem.max_rounds, problem.notice) == (2, 9, "")
    assert get_points(problem) == POINTS
    assert run_main(ACCEPTED[form]) == (0, "1 2\n", "")


@pytest.mark.parametrize(
    "text",
    ["9 9 9 9\n8 8 8 8\n", "输出例子：\n1 2", 'an "open quote\n', "\n" * 99_999 + "nan"],
    ids=["rows", "caption", "quote", "distant"],
)
def test_text_after_the_last_row_has_a_notice_only_with_an_argument(text):
    assert run_main(CLEAN + text) == (0, "1 2\n", "")
    assert run_main(CLEAN + text, "-") == (0, "1 2\n", "ignored the text after row 3\n")


REJECTED = [
    (CLEAN.replace("9 7", "9"), "line 3: expected 4 values, found 3: '9 8.5 9'"),
    (HEADER + ROWS.replace("\n", " a\n"), "line 2: expected 4 values, found 5"),
    (HEADER + ROWS.replace("\n", " 1\n"), "line 2: expected 4 values, found 5"),
    (CLEAN.replace("9 7\n1 ", "9 7 nan\n"), "line 3: expected 4 values"),
    (CSV.replace("8.5", ""), "line 3: column 2 is empty"),
    (CSV.replace("8.5", "").replace(",", "\t"), "line 3: column 2 is empty"),
    (CSV.replace("8.5", ",8.5"), "line 3: expected 4 values, found 5"),
    (CSV.replace("9,7", "9"), "line 3: expected 4 values, found 3"),
    (CSV.replace("9,7", "9,7,X"), "line 3: expected 4 values, found 5"),
    (CSV.replace("8.5", '"8.5'), "line 3: invalid CSV quoting"),
    (CLEAN.replace("2 3 9", "2 4 9"), "expected 4 rows, found 3"),
    (HEADER, "expected 3 rows, found 0"),
    (CSV.replace(",9", "，9"), "line 3: expected 4 values, found 3"),
    ("Input:\n" + CLEAN.replace(" ", "\n"), "no line k m n"),
    ("Input: 2 3\n" + ROWS, "line 1: expected k m n"),
    ("name,a,b,c\nAnn,2,3,9\n", "use -k"),
    ("2;2;9\n950;1;2;3\n1.200;4;5;6\n", "line 3: .*'1.200'.*thousands"),
    (HEADER + "NA NA NA NA\n" + ROWS, "line 2: column 1 is 'NA'"),
    (HEADER + "a 1 2 3\n" + ROWS, "line 2: column 1 is 'a'"),
    (CLEAN.replace(".", ","), "line 2: .*decimal comma"),
    (CLEAN.replace(".", ",").replace(" ", "\t"), "line 2: .*decimal comma"),
    (CSV.replace(".", ","), "line 2: .*decimal comma"),
    (CSV.replace("8.5", '"8,5"'), "line 3: .*'8,5'.*decimal comma"),
    (HEADER + "1,0 0,0\n" * 3, "line 2: .*decimal comma"),
    (CSV.replace("8.5", '"1,234.5"'), "line 3: .*'1,234.5'.*thousands"),
    (CLEAN.replace("0.5", "1,234.5"), "line 2: .*thousands"),
    (CLEAN.replace("8.5", "1,234.5"), "line 3: .*'1,234.5'.*thousands"),
    (SEMICOLONS.replace("8,5", "1.234,5"), "line 3: .*'1.234,5'.*thousands"),
    (SEMICOLONS.replace("8,5", "1.200"), "line 3: .*'1.200'.*thousands"),
    (SEMICOLONS.replace("8,5", "8.5"), "line 3: .*'8.5'.*do not mix . and ,"),
    (HEADER + "0,1,2,3\n" + ROWS, "line 2: .*Delete this row, or write 0.0"),
    (HEADER + "0;1;2;3;\n" + ROWS, "line 2: .*Delete this row, or write 0.0"),
    (HEADER + "0\t1\t2\t3\n" + ROWS, "line 2: .*Delete this row, or write 0.0"),
    ("", "empty"),
    ("\ufeffa title\n\n", "no line k m n"),
    ("2 3\n" + ROWS, "line 1: expected k m n"),
    ("2 3 9.0\n" + ROWS, "line 1: expected k m n"),
    ("2 3 1_0\n" + ROWS, "line 1: expected k m n"),
    (ROWS, "line 1: .* use -k"),
    ("9 8 7 6\n", "line 1: .* use -k: '9 8 7 6'"),
    (CLEAN.replace("\n", " ") + "1", "line 1: expected k m n"),
    ("0 3 9\n" + ROWS, "line 1: k must be .* 1 to m = 3, got 0"),
    ("4 3 9\n" + ROWS, "line 1: k must be .* 1 to m = 3, got 4"),
    ("2 3 -1\n" + ROWS, "line 1: n .* got -1"),
    ("2 5000000 9\n" + ROWS, "expected 5000000 rows, found 3"),
    (CLEAN.replace("0.5 0", "NA 0"), "line 2: column 1 is 'NA'"),
    (CLEAN.replace("8.5", "8.S"), "line 3: column 2 is '8.S'"),
    (CLEAN.replace("8.5", "8_5"), "line 3: column 2 is '8_5'"),
    (CLEAN.replace("8.5", "−x"), "line 3: column 2 is '−x'"),
    (CLEAN.replace("8.5", "\x1b[2J"), r"line 3: .*'\\x1b\[2J'"),
    (CLEAN.replace("8.5", "x" * 9999), r"line 3: .*xxx\.\.\.xxx"),
    (CLEAN.replace("8.5", "nan"), "line 3: .*'nan', not a finite number"),
    (HEADER + "inf inf inf inf\n" + ROWS, "line 2: .*'inf', not a finite number"),
    (CLEAN.replace("8.5", "-1.1e150"), "line 3: .*'-1.1e150'.*up to 1e150"),
    (CLEAN.encode("utf-16"), 'save the input as UTF-8 .*Excel.*"CSV UTF-8"'),
    (CLEAN.encode() + b"\xe8", "save the input as UTF-8"),
]


@pytest.mark.parametrize(("data", "pattern"), REJECTED, ids=[pattern for _, pattern in REJECTED])
def test_invalid_input_is_rejected_with_its_cause(data, pattern):
    assert_rejected(run_main(data), pattern)


@pytest.mark.parametrize("row", ["0 1 2 3", "0.0,1,2,3", "0,1,2,4"])
def test_row_that_pandas_would_not_write_as_names_is_a_point(row):
    (point,) = get_points(read_problem(f"1 1 1\n{row}\nextra text\n"))
    assert point[:3] == (0, 1, 2)


@pytest.mark.parametrize("index", [1, 2, 35, 36, 2345, 5999, 6000])
def test_error_in_a_long_file_has_its_line_number(index):
    lines = ["3 6000 5", *["0.125 0.25 0.5 0.75"] * 6000]
    for row in ("1 2 3", "1 2 3 4 5", "1 2 3 x", "1 2 3 1e200", "1 2 3 4,5"):
        with pytest.raises(ValueError, match=f"^line {index + 1}: "):
            read_problem("\r\n".join([*lines[:index], row, *lines[index + 1 :]]))


@pytest.mark.parametrize("delimiter", [" ", ",", ";", "\t"])
def test_long_file_preserves_every_bit(delimiter):
    points = datasets.generate_points("every_scale", 3000, 3)
    text = datasets.format_problem(points, 3, 5).replace(" ", delimiter)
    assert get_points(read_problem(text)) == points


def test_problem_on_one_line_may_exceed_a_chunk():
    problem = read_problem("1 15000 1 " + "1000.25 -2000.5 3000.75 4000.00 " * 15_000)
    assert get_points(problem) == [(1000.25, -2000.5, 3000.75, 4000)] * 15_000
