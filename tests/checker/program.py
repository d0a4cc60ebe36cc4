"""Run the program under test on inputs, in parallel, with bounded time and output."""

import os
import signal
import subprocess
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from tempfile import TemporaryFile
from threading import Event
from typing import IO

import psutil

from checker.problem import Problem, Tokens, compute_expected_output, format_problem

MAX_WORKER_COUNT = 4
MAX_OUTPUT_MEBIBYTES = 16  # for stdout and stderr together
RETAINED_OUTPUT_BYTES = 16_384
POLL_SECONDS = 0.02
ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", **os.environ}  # NumPy starts sooner with one thread
WINDOWS_EXCEPTIONS = {
    0xC0000005: "access violation",
    0xC0000094: "integer division by zero",
    0xC00000FD: "stack overflow",
}

type Command = str | list[str]  # a string is run by the shell


class StartError(Exception):
    """The program, or a tool that it needs, cannot be started."""


class Status(Enum):
    COMPLETED = auto()
    CRASHED = auto()
    KILLED = auto()  # at the time limit or the output limit


@dataclass(frozen=True)
class Run:
    problem: Problem
    status: Status
    stdout: str
    stderr: str = ""
    cause: str = ""  # of a status other than COMPLETED

    @cached_property
    def tokens(self) -> Tokens:
        return tuple(self.stdout.split())

    @cached_property
    def has_failed(self) -> bool:
        is_completed = self.status is Status.COMPLETED
        return not is_completed or self.tokens != compute_expected_output(self.problem)


def describe_exit_status(exit_status: int) -> str:
    if exit_status < 0:
        return f"signal {-exit_status}: {signal.strsignal(-exit_status)}"
    return WINDOWS_EXCEPTIONS.get(exit_status, f"exit status {exit_status}")


def get_file_size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def read_tail(file: IO[bytes]) -> str:
    file.seek(max(0, get_file_size(file) - RETAINED_OUTPUT_BYTES))
    return file.read().decode(errors="replace")


def kill_process_tree(process: subprocess.Popen[bytes]) -> None:
    descendants = []
    with suppress(psutil.Error):
        descendants = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    for descendant in descendants:
        with suppress(psutil.Error):
            descendant.kill()
    process.wait()


@dataclass(frozen=True)
class Program:
    command: Command
    timeout: float

    def run_problem(self, problem: Problem, cancellation: Event | None = None) -> Run:
        """Run once. The streams are files, so no pipe can fill up or stay open."""
        with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
            stdin.write(format_problem(problem).encode())
            stdin.seek(0)
            uses_shell = isinstance(self.command, str)
            try:
                process = subprocess.Popen(
                    self.command,
                    shell=uses_shell,
                    env=ENVIRONMENT,
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                )
            except OSError as error:
                raise StartError(f"cannot start the program: {error}") from error
            try:
                status, cause = self.wait_for_exit(process, [stdout, stderr], cancellation)
            finally:
                if process.poll() is None:
                    kill_process_tree(process)
            return Run(problem, status, read_tail(stdout), read_tail(stderr), cause)

    def wait_for_exit(
        self, process: subprocess.Popen[bytes], outputs: list[IO[bytes]], cancellation: Event | None
    ) -> tuple[Status, str]:
        """Return the status and its cause, when the process exits or reaches a limit."""
        deadline = time.monotonic() + self.timeout
        while time.monotonic() < deadline and not (cancellation and cancellation.is_set()):
            with suppress(subprocess.TimeoutExpired):
                if exit_status := process.wait(POLL_SECONDS):
                    return Status.CRASHED, describe_exit_status(exit_status)
                return Status.COMPLETED, ""
            if sum(map(get_file_size, outputs)) > MAX_OUTPUT_MEBIBYTES * 2**20:
                return Status.KILLED, f"printed more than {MAX_OUTPUT_MEBIBYTES} MiB"
        return Status.KILLED, f"timed out after {self.timeout:g} s"

    def run_problems(self, problems: Iterable[Problem]) -> Iterator[Run]:
        """Yield the runs in order. A killed run is the last, so only one timeout is spent."""
        cancellation = Event()
        executor = ThreadPoolExecutor(min(os.process_cpu_count() or 1, MAX_WORKER_COUNT))
        try:
            for run in executor.map(lambda p: self.run_problem(p, cancellation), problems):
                yield run
                if run.status is Status.KILLED:
                    return
        finally:
            cancellation.set()
            executor.shutdown(cancel_futures=True)
