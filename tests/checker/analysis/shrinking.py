"""Reduce a failing input, within its level and a bounded number of runs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from checker.analysis.diagnosis import is_reproduced
from checker.cases.levels import is_exposed
from checker.catalogue.model import Behavior
from checker.execution.process import Status
from checker.execution.program import Run
from checker.execution.runner import Deadline, Runner
from checker.problem import DIMENSION, Problem, get_problem_size, solve_problem

MAX_RUN_COUNT = 60
SMALL_ROUND_LIMITS = (1, 2, 3)


def generate_reductions(problem: Problem) -> Iterator[Problem]:
    """Yield `problem` with fewer rounds, rows, clusters, nonzero axes or digits."""
    points, k, n = problem
    round_count = solve_problem(problem).rounds
    for round_limit in (*SMALL_ROUND_LIMITS, round_count // 2, round_count - 1, round_count):
        yield Problem(points, k, min(n, max(1, round_limit)))
    block_size = len(points) // 2
    while block_size:
        for start in reversed(range(0, len(points), block_size)):
            remaining_points = points[:start] + points[start + block_size :]
            yield Problem(remaining_points, min(k, len(remaining_points)), n)
        block_size //= 2
    if k > 1:
        yield Problem(points, k - 1, n)
    for axis in reversed(range(DIMENSION)):
        yield Problem.from_rows(([*p[:axis], 0, *p[axis + 1 :]] for p in points), k, n)
    for digit_count in (0, 1):
        yield Problem.from_rows(([round(x, digit_count) for x in p] for p in points), k, n)


@dataclass
class Shrinker:
    is_member: Callable[[Problem], bool]
    behavior: Behavior | None  # if it is diagnosed, its model selects the reductions to run
    smallest: Run
    reduction_index: int = 0  # of the latest reduction; those before it have just been tried
    attempted: set[Problem] = field(default_factory=set)

    def is_candidate(self, problem: Problem) -> bool:
        is_smaller = get_problem_size(problem) < get_problem_size(self.smallest.problem)
        if problem in self.attempted or not is_smaller:
            return False
        behavior = self.behavior
        can_fail = not behavior or behavior.prints_extra_text or is_exposed(behavior, problem)
        return can_fail and self.is_member(problem)

    def select_reduction(self, deadline: Deadline) -> Problem | None:
        smallest, start_index = self.smallest.problem, self.reduction_index
        from_start = islice(enumerate(generate_reductions(smallest)), start_index, None)
        before_start = islice(enumerate(generate_reductions(smallest)), start_index)
        for index, problem in chain(from_start, before_start):
            if deadline.has_passed():
                break
            if self.is_candidate(problem):
                self.reduction_index = index
                self.attempted.add(problem)
                return problem
        return None

    def record_run(self, run: Run) -> None:
        has_same_symptom = get_symptom(run) == get_symptom(self.smallest)
        if has_same_symptom and is_example(run, self.behavior):
            self.smallest = run


def get_symptom(run: Run) -> tuple[Status, bool]:
    return run.status, run.has_output


def is_example(run: Run, behavior: Behavior | None) -> bool:
    return run.has_failed and (behavior is None or is_reproduced(behavior, run))


def rank_failure(run: Run) -> tuple[bool, bool, int, tuple[int, ...]]:
    """Return a sort key that puts a wrong output first, and then the fewest rounds."""
    return run.status.is_killed, not run.has_output, run.problem.n, get_problem_size(run.problem)


def shrink_failure(
    runner: Runner,
    runs: list[Run],
    is_member: Callable[[Problem], bool],
    behavior: Behavior | None,
    deadline: Deadline,
) -> Run:
    """Reduce the first of `runs` by rank_failure that `behavior` reproduces, or else the first."""
    failures = sorted((run for run in runs if run.has_failed), key=rank_failure)
    small_failures = (run for run in failures if not run.problem.is_large)  # the model is slow
    start = next((run for run in small_failures if is_example(run, behavior)), None)
    if not start or not behavior:
        start, behavior = failures[0], None
    if start.status.is_killed:  # each further run would be slow
        return start
    shrinker = Shrinker(is_member, behavior, start)
    while len(shrinker.attempted) < MAX_RUN_COUNT and (
        problem := shrinker.select_reduction(deadline)
    ):
        for run in runner.run_until([problem], deadline):
            shrinker.record_run(run)
    return shrinker.smallest
