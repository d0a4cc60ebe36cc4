"""Run `solution.py`, or any Python command, as a process."""

import os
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
SAMPLE_NAMES = sorted(path.stem for path in SAMPLE_DIRECTORY.glob("*.in"))
SUBMISSION_PATHS = [SOLUTION_PATH, PROJECT_DIRECTORY / "tests" / "reference.py"]
COMMAND = [sys.executable, str(SOLUTION_PATH)]
TIMEOUT_SECONDS = 120

Outcome = namedtuple("Outcome", "status stdout stderr")


def create_outcome(status, *outputs):
    """Return an Outcome with the platform's line ends replaced by LF."""
    return Outcome(status, *(data.decode().replace(os.linesep, "\n") for data in outputs))


def run_python(arguments, data="", python=sys.executable, **options):
    """Return the outcome of `python` with `arguments`, for `data` (text or bytes) as its input."""
    process = subprocess.run(
        [python, *map(str, arguments)],
        input=data.encode() if isinstance(data, str) else data,
        capture_output=True,
        timeout=TIMEOUT_SECONDS,
        **options,
    )
    return create_outcome(process.returncode, process.stdout, process.stderr)


def run_solution(data="", *arguments, **options):
    return run_python([SOLUTION_PATH, *arguments], data, **options)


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
    return create_outcome(status, process.stdout.read(), process.stderr.read())


def assert_rejected(outcome, pattern):
    """Assert status 2, no output, and one short error line that matches `pattern`."""
    assert (outcome.status, outcome.stdout, len(outcome.stderr.splitlines())) == (2, "", 1), outcome
    assert re.search(pattern, outcome.stderr), outcome.stderr
    assert len(outcome.stderr) < 200
