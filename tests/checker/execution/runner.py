"""Run a program on many inputs in parallel, with results that do not depend on the load."""

import math
import os
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import batched
from operator import attrgetter

from checker.errors import TimeLimitError
from checker.execution.process import Status, kill_orphans_on_exit
from checker.execution.program import JUDGE_SECONDS, Program, Run
from checker.problem import Problem

WORKER_COUNT = min(os.process_cpu_count() or 1, 4)
MAX_KILLED_COUNT = 4  # after this many killed runs, the remaining inputs are not run
SHORT_TIMEOUT_FACTOR = 5  # times the slowest run that was not killed


@dataclass
class Runner:
    """Only the calling thread reads or writes these fields."""

    program: Program
    timeout: float
    deadline: float = math.inf  # of time.monotonic(); starting a run after it is a TimeLimitError
    slowest_run: Run | None = None  # of those that were not killed

    def get_short_timeout(self) -> float:
        """Return the timeout for the runs that follow a failure, and so decide no verdict."""
        slowest_seconds = self.slowest_run.seconds if self.slowest_run else 0
        seconds = max(JUDGE_SECONDS, math.ceil(SHORT_TIMEOUT_FACTOR * slowest_seconds))
        return min(seconds, self.timeout)

    def generate_runs(self, problems: Iterable[Problem]) -> Iterator[Run]:
        """Yield the runs in order, until MAX_KILLED_COUNT. A timeout is repeated, alone."""
        timeout, killed_count = self.timeout, 0
        # After Ctrl-C, the processes are killed first, so the executor does not wait for them.
        with ThreadPoolExecutor(WORKER_COUNT) as executor, kill_orphans_on_exit() as variables:
            run_problem = partial(self.program.run_problem, variables=variables)
            for batch in batched(problems, WORKER_COUNT, strict=False):
                if time.monotonic() >= self.deadline:
                    raise TimeLimitError
                # The list waits for the whole batch, so nothing runs beside a repeat.
                for run in list(executor.map(partial(run_problem, timeout=timeout), batch)):
                    if run.status is Status.TIMED_OUT:
                        run = run_problem(run.problem, timeout)
                    if run.status.is_killed:
                        timeout, killed_count = self.get_short_timeout(), killed_count + 1
                    else:
                        slowest = self.slowest_run or run
                        self.slowest_run = max(slowest, run, key=attrgetter("seconds"))
                    yield run
                    if killed_count == MAX_KILLED_COUNT:
                        return

    def run_problems(self, problems: Iterable[Problem]) -> list[Run]:
        return list(self.generate_runs(problems))

    def run_problem(self, problem: Problem) -> Run:
        return self.run_problems([problem])[0]
