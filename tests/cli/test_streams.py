"""Terminals, non-blocking input, streams that are closed or full, and Ctrl-C."""

import os
import signal
import subprocess
from contextlib import contextmanager

import pytest

from support.datasets import SMALL_PROBLEM
from support.processes import assert_rejected, run_solution, start_solution, wait_for_outcome

pty = pytest.importorskip("pty", reason="these streams and signals are POSIX ones")

requires_full_device = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no /dev/full")


def restore_interrupt_handler():
    """Undo the SIGINT disposition that a shell's background jobs inherit."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def start_at_terminal(*arguments):
    """Yield a process that has shown its prompt, and the descriptor that types its input."""
    controller, terminal = pty.openpty()
    with start_solution(
        *arguments, stdin=terminal, preexec_fn=restore_interrupt_handler
    ) as process:
        assert process.stderr.readline().startswith(b"Type rows" if arguments else b"Type k m n")
        yield process, controller
    os.close(controller)
    os.close(terminal)


def test_answer_follows_the_last_typed_row():
    with start_at_terminal() as (process, controller):
        os.write(controller, b"2 3 9\r\r0 0 0 0\r9 9 9 9\r1 0 0 0\r")
        assert wait_for_outcome(process) == (0, "1 2\n", "")


def test_typed_line_is_checked_at_once():
    with start_at_terminal() as (process, controller):
        os.write(controller, b"2 3 9\r0 0 0 0\r9 9 9\r")
        assert_rejected(wait_for_outcome(process), "line 3")


def test_one_ctrl_d_ends_a_typed_table():
    with start_at_terminal("-k", "2") as (process, controller):
        os.write(controller, b"0\r9\r1\r\x04")
        assert wait_for_outcome(process) == (0, "1 2\n", "")


def test_ctrl_c_ends_quietly_with_status_130():
    with start_at_terminal() as (process, _):
        process.send_signal(signal.SIGINT)
        assert wait_for_outcome(process) == (130, "", "")


@pytest.mark.parametrize(
    ("text", "arguments", "expected"),
    [
        (SMALL_PROBLEM, "", []),
        (SMALL_PROBLEM + "extra\n", "", ["ignored the text after row 3"]),
        ("0 5\n9 5\n1 5\n", "-k 2", ["3 points; columns [1, 2]"]),
        ("x,y\n0,5\n9,5\n1,5\n", "-k 2 --columns x", ["3 points; columns ['x']"]),
        (
            "id,x,target\n7,0,0\n8,9,1\n9,1,0\n",
            "-k 2",
            ["excluded columns [1]", "3 points; columns ['x', 'target']"],
        ),
    ],
)
def test_terminal_on_stderr_shows_what_was_ignored_and_clustered(text, arguments, expected):
    controller, terminal = pty.openpty()
    with start_solution(*arguments.split(), stderr=terminal) as process:
        assert process.communicate(text.encode())[0] == b"1 2\n"
    os.write(terminal, b"end\n")
    with open(controller, encoding="utf-8") as screen:
        assert list(iter(lambda: screen.readline().strip(), "end")) == expected
    os.close(terminal)


def test_non_blocking_input_is_read_past_a_pause_within_a_number():
    read_end, write_end = os.pipe()
    os.set_blocking(read_end, False)
    os.write(write_end, b"0\n90\n1")
    with start_solution("-k", "2", stdin=read_end) as process:
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.5)
        os.write(write_end, b"00\n95\n")
        os.close(write_end)
        assert wait_for_outcome(process) == (0, "1 3\n", "")
    os.close(read_end)


def test_closed_pipe_ends_quietly():
    with start_solution() as process:
        process.stdout.close()
        process.stdin.write(SMALL_PROBLEM.encode())
        process.stdin.close()
        assert (process.wait(60), process.stderr.read()) == (1, b"")


def test_closed_stdin_is_an_empty_input():
    assert_rejected(run_solution(preexec_fn=lambda: os.close(0)), "empty")


def test_closed_stderr_does_not_change_stdout():
    options = {"preexec_fn": lambda: os.close(2)}
    assert run_solution(SMALL_PROBLEM + "extra\n", "--trace", **options) == (0, "1 2\n", "")
    assert run_solution("2 3\n", **options) == (2, "", "")


@requires_full_device
def test_full_stderr_does_not_change_stdout():
    with open("/dev/full", "w") as device, start_solution("--trace", stderr=device) as process:
        assert process.communicate(SMALL_PROBLEM.encode())[0] == b"1 2\n"
        assert process.returncode == 0


@requires_full_device
def test_full_stdout_is_an_error():
    with open("/dev/full", "w") as device, start_solution(stdout=device) as process:
        assert process.communicate(SMALL_PROBLEM.encode())[1].endswith(b"No space left on device\n")
        assert process.returncode == 2


def test_trace_reports_a_round_before_the_run_ends():
    with start_solution("--trace", "--tolerance", "0") as process:
        process.stdin.write(b"1 1 999999999\n0 0 0 0\n")
        process.stdin.close()
        assert process.stderr.readline() == b"round 1: sizes 1 shift 0.0\n"
        assert process.poll() is None
