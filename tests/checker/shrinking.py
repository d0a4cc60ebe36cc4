"""Reduce a failing input, within its level and a bounded number of runs."""

import time
from collections.abc import Iterator

from checker.diagnosis import is_reproduced
from checker.levels import Level, is_exposed
from checker.model import Behavior
from checker.problem import DIMENSION, Problem, get_problem_size
from checker.program import Program, Run, Status

MAX_RUN_COUNT = 60
MAX_SECONDS = 8


def generate_reductions(problem: Problem) -> Iterator[Problem]:
    """Yield `problem` with fewer rounds, rows, clusters, nonzero axes or digits."""
    points, k, n = problem
    for round_limit in range(1, min(n, 4)):
        yield Problem(points, k, round_limit)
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


def shrink_failure(
    program: Program, runs: list[Run], level: Level, behavior: Behavior | None
) -> Run:
    """Return the smallest run found that fails in the same way as the smallest of `runs`.

    If `behavior` is diagnosed, its model selects the reductions that are worth a run.
    """
    if runs[-1].status is Status.KILLED:  # each further run could take a whole timeout
        return runs[-1]

    def is_example(run: Run) -> bool:
        return run.has_failed and (behavior is None or is_reproduced(behavior, run))

    def is_worth_running(problem: Problem) -> bool:
        is_smaller = get_problem_size(problem) < get_problem_size(smallest.problem)
        if problem in attempted or not is_smaller:
            return False
        can_fail = not behavior or behavior.prints_extra_text or is_exposed(behavior, problem)
        return can_fail and level.is_member(problem)

    smallest = min(filter(is_example, runs), key=lambda run: get_problem_size(run.problem))
    attempted: set[Problem] = set()
    index, deadline = 0, time.monotonic() + MAX_SECONDS
    while len(attempted) < MAX_RUN_COUNT and time.monotonic() < deadline:
        # Resume at the latest reduction: those before it have just been tried.
        reductions = list(enumerate(generate_reductions(smallest.problem)))
        rotated = reductions[index:] + reductions[:index]
        index, problem = next(((i, p) for i, p in rotated if is_worth_running(p)), (0, None))
        if problem is None or (run := program.run_problem(problem)).status is Status.KILLED:
            break
        attempted.add(problem)
        if run.status is smallest.status and is_example(run):
            smallest = run
    return smallest
