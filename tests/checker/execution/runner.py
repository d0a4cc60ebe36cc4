"""Run a program on many inputs, in parallel, and spend at most one full timeout on it."""

import math
import os
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from operator import attrgetter
from threading import Event
from typing import Self

from checker.execution.process import Status, kill_orphans_on_exit
from checker.execution.program import JUDGE_SECONDS, Program, Run
from checker.problem import Problem

MAX_WORKER_COUNT = 4
SHORT_TIMEOUT_FACTOR = 3  # times the slowest run that was not killed

type RunProblems = Callable[[Iterable[Problem]], list[Run]]  # may omit runs, for lack of time


@dataclass
class Deadline:
    monotonic_time: float = math.inf

    @classmethod
    def from_seconds(cls, seconds: float) -> Self:
        return cls(time.monotonic() + seconds)

    def get_remaining_seconds(self) -> float:
        return self.monotonic_time - time.monotonic()

    def is_set(self) -> bool:
        return self.monotonic_time != math.inf

    def expire(self) -> None:
        self.monotonic_time = -math.inf

    def has_passed(self) -> bool:
        return self.get_remaining_seconds() <= 0


@dataclass
class Runner:
    program: Program
    timeout: float
    has_timed_out: bool = False
    slowest_run: Run | None = None  # of those that were not killed

    def get_short_timeout(self) -> float:
        """Return the timeout for a run that does not decide the verdict."""
        slowest_seconds = self.slowest_run.seconds if self.slowest_run else 0
        seconds = max(JUDGE_SECONDS, math.ceil(SHORT_TIMEOUT_FACTOR * slowest_seconds))
        return min(seconds, self.timeout)

    def run_level(self, problems: Iterable[Problem], seconds_after_failure: float) -> Iterator[Run]:
        """Yield the runs in order. A failure sets a deadline for starting further runs.

        The first timeout postpones that deadline by its length; later runs get the short timeout.
        """
        deadline = Deadline()  # not set until a run fails

        def get_timeout() -> float:
            return self.get_short_timeout() if self.has_timed_out else self.timeout

        def record_run(run: Run) -> Run:
            is_first_timeout = run.status is Status.TIMED_OUT and not self.has_timed_out
            if run.has_failed and not deadline.is_set():
                deadline.monotonic_time = time.monotonic() + seconds_after_failure
            elif is_first_timeout:
                deadline.monotonic_time += run.seconds
            if is_first_timeout:
                self.has_timed_out = True
            if not run.status.is_killed:
                self.slowest_run = max(self.slowest_run or run, run, key=attrgetter("seconds"))
            return run

        return self.run_in_parallel(problems, deadline, get_timeout, record_run)

    def run_until(self, problems: Iterable[Problem], deadline: Deadline) -> list[Run]:
        """Return the runs that end before `deadline`, in order. Each gets the short timeout."""

        def get_timeout() -> float:
            return 0 if deadline.has_passed() else self.get_short_timeout()

        def discard_late_run(run: Run) -> Run | None:
            return None if deadline.has_passed() else run

        return list(self.run_in_parallel(problems, deadline, get_timeout, discard_late_run))

    def limit_runs(self, seconds: float) -> RunProblems:
        """Return a function whose calls share `seconds`, from now on."""
        return partial(self.run_until, deadline=Deadline.from_seconds(seconds))

    def run_in_parallel(
        self,
        problems: Iterable[Problem],
        start_deadline: Deadline,
        get_timeout: Callable[[], float],
        handle_run: Callable[[Run], Run | None],
    ) -> Iterator[Run]:
        """Yield what `handle_run` returns, which is called as soon as each run ends."""
        cancellation = Event()

        def poll_timeout() -> float:
            return 0 if cancellation.is_set() else get_timeout()

        def run_in_time(problem: Problem, variables: dict[str, str]) -> Run | None:
            if cancellation.is_set() or start_deadline.has_passed():
                return None
            return handle_run(self.program.run_problem(problem, poll_timeout, variables))

        worker_count = min(os.process_cpu_count() or 1, MAX_WORKER_COUNT)
        with kill_orphans_on_exit() as variables, ThreadPoolExecutor(worker_count) as executor:
            try:
                yield from filter(None, executor.map(run_in_time, problems, repeat(variables)))
            finally:
                cancellation.set()
