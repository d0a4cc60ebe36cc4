"""Reduce a failing input, within its level and a bounded number of runs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from checker.analysis.diagnosis import is_reproduced
from checker.analysis.location import Location
from checker.cases.levels import is_exposed
from checker.catalogue.model import Behavior
from checker.execution.program import Run
from checker.execution.runner import MAX_KILLED_COUNT, Runner
from checker.problem import DIMENSION, Problem, get_problem_size, solve_problem

MAX_RUN_COUNT = 60
MAX_ROW_COUNT = 1_000_000  # in all candidates together, each of which must be solved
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
    if problem.is_large:
        return
    for axis in reversed(range(DIMENSION)):
        yield Problem.from_rows(([*p[:axis], 0, *p[axis + 1 :]] for p in points), k, n)
    for digit_count in (0, 1):
        yield Problem.from_rows(([round(x, digit_count) for x in p] for p in points), k, n)


@dataclass
class Shrinker:
    is_member: Callable[[Problem], bool]
    behavior: Behavior | None  # if it is diagnosed, its model selects the reductions to run
    location: Location | None  # which must explain each reduced failure
    smallest: Run
    reduction_index: int = 0  # of the latest reduction; those before it have just been tried
    runs: dict[Problem, Run] = field(default_factory=dict)
    row_count: int = 0

    def has_reached_limit(self) -> bool:
        killed_count = sum(run.status.is_killed for run in self.runs.values())
        is_at_run_limit = len(self.runs) >= MAX_RUN_COUNT or killed_count >= MAX_KILLED_COUNT
        return is_at_run_limit or self.row_count >= MAX_ROW_COUNT

    def is_candidate(self, problem: Problem) -> bool:
        is_smaller = get_problem_size(problem) < get_problem_size(self.smallest.problem)
        if problem in self.runs or not is_smaller:
            return False
        behavior = self.behavior
        # The model prints no extra text, so it cannot predict such a failure.
        can_fail = not behavior or behavior.prints_extra_text or is_exposed(behavior, problem)
        return can_fail and self.is_member(problem)

    def select_reduction(self) -> Problem | None:
        """Return the next candidate, in a cyclic search from reduction_index."""
        smallest, start_index = self.smallest.problem, self.reduction_index
        from_start = islice(enumerate(generate_reductions(smallest)), start_index, None)
        before_start = islice(enumerate(generate_reductions(smallest)), start_index)
        for index, problem in chain(from_start, before_start):
            if self.has_reached_limit():
                break
            self.row_count += problem.m
            if self.is_candidate(problem):
                self.reduction_index = index
                return problem
        return None

    def record_run(self, run: Run) -> None:
        self.runs[run.problem] = run
        smallest = self.smallest
        has_same_symptom = (run.status, run.has_output) == (smallest.status, smallest.has_output)
        if has_same_symptom and is_example(run, self.behavior, self.location):
            self.smallest = run


def is_example(run: Run, behavior: Behavior | None, location: Location | None) -> bool:
    """Return whether `run` is a failure that the diagnosis and the step explain."""
    is_located = run.has_failed and (location is None or location.can_explain(run))
    return is_located and (behavior is None or is_reproduced(behavior, run))


def rank_failure(run: Run) -> tuple[bool, bool, int, tuple[int, ...]]:
    """Return a sort key that puts a wrong output first, and then the fewest rounds."""
    return run.status.is_killed, not run.has_output, run.problem.n, get_problem_size(run.problem)


def shrink_failure(
    runner: Runner,
    failures: list[Run],
    is_member: Callable[[Problem], bool],
    behavior: Behavior | None,
    location: Location | None,
) -> Run:
    """Reduce the simplest of `failures` that `location` explains, and `behavior` too if it can."""
    failures = [run for run in failures if is_example(run, None, location)]
    failures.sort(key=rank_failure)
    # The model is too slow for a large input.
    reproduced = (r for r in failures if not r.problem.is_large and is_example(r, behavior, None))
    if not behavior or not (first := next(reproduced, None)):
        first, behavior = failures[0], None
    if first.status.is_killed:  # each further run would be slow
        return first
    shrinker = Shrinker(is_member, behavior, location, first)
    while problem := shrinker.select_reduction():
        shrinker.record_run(runner.run_problem(problem))
    return shrinker.smallest
