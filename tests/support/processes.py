"""Run `solution.py` as a process."""

import re
import subprocess
import sys
from collections import namedtuple
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

PROJECT_DIRECTORY = Path(__file__).resolve().parents[2]
SOLUTION_PATH = PROJECT_DIRECTORY / "solution.py"
SAMPLE_DIRECTORY = PROJECT_DIRECTORY / "samples"
COMMAND = [sys.executable, str(SOLUTION_PATH)]
TIMEOUT_SECONDS = 120

Outcome = namedtuple("Outcome", "status stdout stderr")


def run_solution(data="", *arguments, **options):
    """Return the outcome for `data` (text or bytes) as standard input."""
    process = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=data.encode() if isinstance(data, str) else data,
        capture_output=True,
        timeout=TIMEOUT_SECONDS,
        **options,
    )
    return Outcome(process.returncode, process.stdout.decode(), process.stderr.decode())


@contextmanager
def start_solution(*arguments, **options):
    """Yield a running process with unbuffered pipes, and kill it afterwards."""
    streams = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE}
    with subprocess.Popen([*COMMAND, *arguments], 0, **{**streams, **options}) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for_outcome(process):
    """Return the outcome of a started process, without closing its input."""
    status = process.wait(TIMEOUT_SECONDS)
    return Outcome(status, process.stdout.read().decode(), process.stderr.read().decode())


def assert_rejected(outcome, pattern):
    """Assert status 2, no output, and one short error line that matches `pattern`."""
    assert (outcome.status, outcome.stdout, len(outcome.stderr.splitlines())) == (2, "", 1), outcome
    assert re.search(pattern, outcome.stderr), outcome.stderr
    assert len(outcome.stderr) < 200
