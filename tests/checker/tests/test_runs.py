"""One run's outcome and limits, and the runs that follow a timeout."""

import os
import signal
import subprocess
import sys
import time
from itertools import chain, repeat
from types import SimpleNamespace

import psutil
import pytest

from checker.execution import process
from checker.execution.process import Status
from checker.execution.program import Program
from checker.execution.runner import MAX_KILLED_COUNT, Runner
from checker.report.text import format_stderr
from checker.tests.support import EXAMPLE, create_python_program, run_example
from support.processes import PROJECT_DIRECTORY


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("code", "has_failed"),
    [
        (r"import os; os.write(1, b'\n 2 \t2 \r\n\r\n'); os.write(2, b'\xbe\xdb')", False),
        ("import sys; sys.stdin.read(); sys.stdin.read(); print(2, 2, end='')", False),
        ("print(2); print(2)", True),
        ("print(2, 2, 0)", True),
        ("print(2, 2); raise SystemExit(1)", True),
    ],
)
def test_output_must_be_the_tokens_on_one_line_with_status_0(code, has_failed):
    assert run_example(create_python_program(code)).has_failed == has_failed


def test_crash_shows_the_printable_end_of_stderr():
    code = r"import os; os.write(2, b'debug\n' * 99 + b'\xbe\x1b[2J' * 99 + b'\n'); size"
    lines = list(format_stderr(run_example(create_python_program(code))))
    assert lines[-1].startswith("  NameError: name 'size' is not defined")
    assert len(lines) < 10
    assert all(line.isprintable() and len(line) < 200 for line in lines)


def test_unbounded_output_is_ended():
    run = run_example(create_python_program("while True: print('1 ' * 9999)"))
    assert (run.status, run.description) == (Status.OUTPUT_OVERFLOW, "printed more than 16 MiB")


def test_memory_limit_includes_child_processes():
    code = "import time; data = b'1' * (530 << 20); time.sleep(60)"
    run = run_example(Program(f'"{sys.executable}" -S -c "{code}" && echo the shell is the parent'))
    assert (run.status, run.description) == (
        Status.OUT_OF_MEMORY,
        "used more than 512 MB of memory",
    )


@pytest.mark.skipif(os.name != "posix", reason="needs fork")
def test_memory_that_forked_processes_share_counts_once():
    code = """import os, time
data = b'1' * (200 << 20)
for _ in range(3):
    if not os.fork():
        time.sleep(0.5)
        os._exit(0)
os.wait()
print(2, 2)"""
    assert not run_example(create_python_program(code)).has_failed


def test_timeout_kills_the_process_tree():
    code = "import os, time; print(os.getpid(), flush=True); time.sleep(60)"
    command = f'"{sys.executable}" -S -c "{code}" && echo the shell is the parent'
    run = run_example(Program(command), timeout=1)
    assert (run.status, run.description) == (Status.TIMED_OUT, "timed out after 1 s")
    wait_until(lambda: not is_running(int(run.stdout)))


def test_child_does_not_outlive_a_program_that_has_exited():
    child = [sys.executable, "-S", "-c", "import time; time.sleep(60)"]
    code = f"import subprocess; print(subprocess.Popen({child}, start_new_session=True).pid)"
    run = run_example(create_python_program(code))
    assert run.status is Status.COMPLETED
    wait_until(lambda: not is_running(int(run.stdout)))


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_program_does_not_outlive_a_terminated_check(tmp_path):
    source, pid_directory = tmp_path / "main.py", tmp_path / "pids"
    pid_directory.mkdir()
    source.write_text(
        f"import os, time; os.mkdir(f'{pid_directory}/{{os.getpid()}}'); time.sleep(60)"
    )
    command = [sys.executable, "-m", "pytest", f"--solver={source}"]
    with subprocess.Popen(command, cwd=PROJECT_DIRECTORY, stdout=subprocess.DEVNULL) as check:
        wait_until(lambda: os.listdir(pid_directory))
        check.send_signal(signal.SIGTERM)
    assert check.returncode == pytest.ExitCode.INTERRUPTED
    assert not any(is_running(int(name)) for name in os.listdir(pid_directory))


def test_timeout_that_does_not_recur_alone_is_no_failure(tmp_path):
    code = f"""import os, time
try:
    os.mkdir({str(tmp_path / "first")!r})
    time.sleep(60)
except FileExistsError:
    print(2, 2)"""
    runs = Runner(create_python_program(code), 2).run_problems([EXAMPLE] * 3)
    assert [run.has_failed for run in runs] == [False] * 3


def test_time_while_the_checker_is_suspended_does_not_count(monkeypatch):
    clock = chain([0, 0], repeat(1000))  # the start of the run and of the wait; then each poll
    monkeypatch.setattr(process, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    program = create_python_program("import time; time.sleep(0.2); print(2, 2)")
    assert not program.run_problem(EXAMPLE, 10, {}).has_failed


def test_runs_after_the_first_timeout_get_the_short_one_and_are_few():
    runner = Runner(create_python_program("import time; time.sleep(60)"), 0.3)
    runner.get_short_timeout = lambda: 0.1
    first, *others = (run.description for run in runner.run_problems([EXAMPLE] * 50))
    assert first == "timed out after 0.3 s"
    assert others == ["timed out after 0.1 s"] * (MAX_KILLED_COUNT - 1)


def test_wrong_output_skips_no_run():
    assert len(Runner(create_python_program("print(0)"), 60).run_problems([EXAMPLE] * 9)) == 9
