"""An input may reach each limit. Beyond it, the error is one line, within 1 GB of memory."""

from contextlib import suppress

import pytest

import solution
from support.processes import assert_rejected, start_solution, wait_for_outcome
from support.readers import get_points, read_problem, read_table

resource = pytest.importorskip("resource")

TABLE = "x,y\n1.25,2\n3,4\n5,6\n"


@pytest.mark.parametrize(
    ("name", "limit"),
    [("MAX_ROWS", 3), ("MAX_COLUMNS", 2), ("MAX_INPUT_BYTES", len(TABLE)), ("MAX_ROW_SIZE", 6)],
)
def test_limit_may_be_reached_but_not_exceeded(name, limit, monkeypatch):
    monkeypatch.setattr(solution, name, limit)
    assert get_points(read_table(TABLE)) == [(1.25, 2), (3, 4), (5, 6)]
    monkeypatch.setattr(solution, name, limit - 1)
    with pytest.raises(ValueError, match="more than"):
        read_table(TABLE)


def test_title_count_must_be_below_50_000():
    assert get_points(read_problem("a\n" * 49_999 + "1 1 1\n1,2,3,4\n")) == [(1, 2, 3, 4)]
    with pytest.raises(ValueError, match="50,000 lines"):
        read_problem("a\n" * 50_000 + "1 1 1\n1,2,3,4\n")


def test_table_may_have_100_000_columns_of_which_most_are_text():
    problem = read_table("".join(f"{x}," + "a," * 99_998 + "b\n" for x in (5, 7)))
    assert get_points(problem) == [(5,), (7,)]
    assert problem.notices == ["excluded columns [2, 3, 4, 5, 6, 7, ...]"]


def test_header_beyond_the_row_limit_is_rejected_before_any_row():
    with start_solution() as process:
        process.stdin.write(b"2 5000001 9\n")
        assert_rejected(wait_for_outcome(process), "line 1: more than 5,000,000 rows")


def limit_memory():
    resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))


ENDLESS_INPUTS = {  # the arguments, the start, the repeated part, and the expected error
    "rows": ("-k 2", b"", b"1\n", "5,000,000 rows"),
    "wide rows": ("-k 2", b"", b"1 " * 999 + b"\n", "256 MiB"),
    "columns": ("-k 2", b"", b"a," * 200_000 + b"1\n", "100,000 columns"),
    "one row": ("", b"1 1 1\n", b"1 ", "line 2: more than 4 MiB"),
    "one table row": ("-k 2", b"", b"1,", "line 1: more than 4 MiB"),
    "one number": ("", b"1 1 1\n", b"1", "line 2: more than 4 MiB"),
    "one quoted cell": ("-k 2", b'1,2,"', b"a" * 99 + b"\n", "line 1: more than 4 MiB"),
    "one title": ("", b"", b"ab ", "4 MiB"),
    "one table title": ("-k 2", b"", b"ab,", "4 MiB"),
    "titles": ("", b"", b"y\n", "50,000 lines"),
    "comments": ("-k 2", b"", b"# 1\n", "50,000 lines"),
    "blank lines": ("", b"2 3 9\n", b"\n", "256 MiB"),
    "extra rows": ("", b"1 1 1\n", b"1 2 3 4\n", "256 MiB"),
}


@pytest.mark.parametrize("name", ENDLESS_INPUTS)
def test_endless_input_is_rejected_within_a_gigabyte(name):
    arguments, start, repeated, pattern = ENDLESS_INPUTS[name]
    chunk = repeated * (2**20 // len(repeated) + 1)
    with start_solution(*arguments.split(), preexec_fn=limit_memory) as process:
        with suppress(BrokenPipeError):
            process.stdin.write(start)
            for _ in range(300):
                process.stdin.write(chunk)
        assert_rejected(wait_for_outcome(process), pattern)
