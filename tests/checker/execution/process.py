"""Run one process within limits of time, memory and output, and end what it leaves running."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from uuid import uuid4

import psutil

from checker.errors import StartError

MEBIBYTE = 2**20
MAX_OUTPUT_MEBIBYTES = 16  # for stdout and stderr together
RETAINED_OUTPUT_BYTES = MEBIBYTE
POLL_SECONDS = 0.02
MAX_POLL_SECONDS = 1  # a longer wait means that the checker was suspended, as by Ctrl-Z
MARKER_VARIABLE = "FIXED_KMEANS_CHECK"
WINDOWS_EXCEPTIONS = {
    0xC0000005: "access violation",
    0xC0000094: "integer division by zero",
    0xC00000FD: "stack overflow",
}

if sys.platform == "win32":
    import msvcrt

    # Children inherit this. Without it, a crash opens a dialog, and looks like a hang.
    msvcrt.SetErrorMode(msvcrt.SEM_FAILCRITICALERRORS | msvcrt.SEM_NOGPFAULTERRORBOX)

type Command = str | list[str]  # a string is run by the shell


class Status(Enum):
    """Each value continues "the program ..."."""

    COMPLETED = "completed"
    CRASHED = "crashed"
    TIMED_OUT = "timed out"
    OUT_OF_MEMORY = "used too much memory"
    OUTPUT_OVERFLOW = f"printed more than {MAX_OUTPUT_MEBIBYTES} MiB"

    @property
    def is_killed(self) -> bool:
        return self not in (Status.COMPLETED, Status.CRASHED)


class Limits(NamedTuple):
    timeout: float
    memory_mebibytes: int


@dataclass(frozen=True)
class Outcome:
    status: Status
    stdout: str = ""
    stderr: str = ""
    description: str = ""  # the status with its details, as in "timed out after 10 s"
    seconds: float = 0.0

    @property
    def is_completed(self) -> bool:
        return self.status is Status.COMPLETED


def describe_exit_status(exit_status: int) -> str:
    if exit_status < 0:
        return f"signal {-exit_status}: {signal.strsignal(-exit_status)}"
    return WINDOWS_EXCEPTIONS.get(exit_status, f"exit status {exit_status}")


def get_file_size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def read_tail(file: IO[bytes]) -> str:
    file.seek(max(0, get_file_size(file) - RETAINED_OUTPUT_BYTES))
    return file.read().decode(errors="replace").replace("\r\n", "\n")


def list_process_tree(pid: int) -> list[psutil.Process]:
    try:
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    except psutil.Error:
        return []


def measure_memory(pid: int) -> int:
    """Return the largest resident size in a process tree. A sum would repeat shared pages."""
    byte_count = 0
    for process in list_process_tree(pid):
        with suppress(psutil.Error):
            byte_count = max(byte_count, process.memory_info().rss)
    return byte_count


def kill_process_tree(pid: int) -> None:
    for process in list_process_tree(pid):
        with suppress(psutil.Error):
            process.kill()


@contextmanager
def kill_orphans_on_exit() -> Iterator[dict[str, str]]:
    """Yield environment variables; on exit, kill each new process that has inherited them.

    This finds a child whose parent has exited, and which is therefore in no process tree.
    """
    marker, earlier_pids = uuid4().hex, set(psutil.pids())
    try:
        yield {MARKER_VARIABLE: marker}
    finally:
        for pid in set(psutil.pids()) - earlier_pids:
            with suppress(psutil.Error, OSError):
                if psutil.Process(pid).environ().get(MARKER_VARIABLE) == marker:
                    kill_process_tree(pid)


def wait_for_exit(
    process: subprocess.Popen[bytes], outputs: list[IO[bytes]], limits: Limits
) -> tuple[Status, str]:
    """Return the status and its description, when the process exits or reaches a limit."""
    seconds, poll_time = 0.0, time.monotonic()
    while True:
        with suppress(subprocess.TimeoutExpired):
            if exit_status := process.wait(POLL_SECONDS):
                return Status.CRASHED, f"crashed ({describe_exit_status(exit_status)})"
            return Status.COMPLETED, Status.COMPLETED.value
        previous_time, poll_time = poll_time, time.monotonic()
        seconds += min(poll_time - previous_time, MAX_POLL_SECONDS)
        if seconds >= limits.timeout:
            return Status.TIMED_OUT, f"timed out after {limits.timeout:.4g} s"
        if sum(map(get_file_size, outputs)) > MAX_OUTPUT_MEBIBYTES * MEBIBYTE:
            return Status.OUTPUT_OVERFLOW, Status.OUTPUT_OVERFLOW.value
        if measure_memory(process.pid) > limits.memory_mebibytes * MEBIBYTE:
            return Status.OUT_OF_MEMORY, f"used more than {limits.memory_mebibytes} MB of memory"


def run_process(
    command: Command,
    text: str,
    directory: Path | None,
    environment: Mapping[str, str],
    limits: Limits,
) -> Outcome:
    """Run `command` on `text`. The streams are files, so no pipe can fill up or stay open."""
    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        stdin.write(text.encode())
        stdin.seek(0)
        try:
            process = subprocess.Popen(
                command,
                shell=isinstance(command, str),
                cwd=directory,
                env={**os.environ, **environment},
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
            )
        except OSError as error:
            raise StartError(f"cannot start the program: {error}") from error
        start_time = time.monotonic()
        try:
            status, description = wait_for_exit(process, [stdout, stderr], limits)
        finally:
            if process.poll() is None:
                kill_process_tree(process.pid)
                process.wait()
        seconds = time.monotonic() - start_time
        return Outcome(status, read_tail(stdout), read_tail(stderr), description, seconds)
