"""An input may reach each limit. Beyond it, the error is one line, within 1 GB of memory."""

import sys
from contextlib import suppress

import pytest

import solution
from support.processes import assert_rejected, run_solution, start_solution, wait_for_outcome
from support.readers import get_points, read_problem, read_table

TABLE = "x,y\n1.25,2\n3,4\n5,6\n"


@pytest.mark.parametrize(
    ("name", "limit"),
    [("MAX_ROWS", 3), ("MAX_COLUMNS", 2), ("MAX_INPUT_BYTES", len(TABLE))],
)
def test_limit_may_be_reached_but_not_exceeded(name, limit, monkeypatch):
    monkeypatch.setattr(solution, name, limit)
    assert get_points(read_table(TABLE)) == [(1.25, 2), (3, 4), (5, 6)]
    monkeypatch.setattr(solution, name, limit - 1)
    with pytest.raises(ValueError, match="more than"):
        read_table(TABLE)


@pytest.mark.parametrize("read", [read_problem, read_table])
def test_row_may_have_4_mebibytes(read):
    start = "1 1 1\n" if read is read_problem else ""
    assert get_points(read(start + "5 6 7 9".center(4 << 20) + "\n")) == [(5, 6, 7, 9)]
    with pytest.raises(ValueError, match="4 MiB in a row"):
        read(start + "5 6 7 9".center(5 << 20) + "\n")


def test_table_may_have_100_000_columns_of_which_most_are_text():
    problem = read_table("".join(f"{x}," + "a," * 99_998 + "b\n" for x in (5, 7)))
    assert get_points(problem) == [(5,), (7,)]
    assert problem.notice == "excluded columns [2, 3, 4, 5, 6, 7, ...]"


def test_header_beyond_the_row_limit_is_rejected():
    assert_rejected(run_solution("2 5000001 9\n"), "line 1: more than 5,000,000 rows")


requires_memory_limit = pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS")


def limit_memory(byte_count):
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (byte_count, byte_count))


@requires_memory_limit
@pytest.mark.parametrize("unit", ["1", "1.", "1, "])
def test_cell_of_4_megabytes_needs_little_memory_and_no_backtracking(unit):
    """A pattern that backtracks on such a cell exceeds the memory limit or the timeout."""
    cell = unit * (4_000_000 // len(unit))
    text = f'x\tnote\n1\t"{cell}x"\n9\t"{cell[:390]}x"\n2\tc\n'
    outcome = run_solution(text, "-k", 2, preexec_fn=lambda: limit_memory(300_000_000))
    assert outcome == (0, "1 2\n", "excluded columns [2]\n")


ENDLESS_INPUTS = {  # the arguments, the start, the repeated part, and the expected error
    "rows": ("-k 2", b"", b"1\n", "256 MiB"),
    "one row": ("", b"1 1 1\n", b"1 ", "4 MiB in a row"),
    "one table row": ("-k 2", b"", b"1,", "4 MiB in a row"),
    "one number": ("", b"1 1 1\n", b"1", "4 MiB in a row"),
    "blank lines": ("", b"2 3 9\n", b"\n", "256 MiB"),
    "extra rows": ("", b"1 1 1\n", b"1 2 3 4\n", "256 MiB"),
}


@requires_memory_limit
@pytest.mark.parametrize("name", ENDLESS_INPUTS)
def test_endless_input_is_rejected_within_a_gigabyte(name):
    arguments, start, repeated, pattern = ENDLESS_INPUTS[name]
    chunk = repeated * (2**20 // len(repeated) + 1)
    with start_solution(*arguments.split(), preexec_fn=lambda: limit_memory(10**9)) as process:
        with suppress(BrokenPipeError):
            process.stdin.write(start)
            for _ in range(300):
                process.stdin.write(chunk)
        assert_rejected(wait_for_outcome(process), pattern)


def test_unclosed_quote_is_rejected_at_the_row_limit():
    with pytest.raises(ValueError, match="line 2: invalid CSV quoting"):
        read_table('1,2,a\n3,4,"' + ("a" * 99 + "\n") * 50_000 + '"\n')
