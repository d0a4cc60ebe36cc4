"""Locate a fault that no probe shows, from the first round in which each failing input fails."""

from checker.analysis.location import (
    Location,
    Step,
    describe_format_error,
    has_correct_sizes,
    has_other_rounds_sizes,
)
from checker.cases.rounds import get_start, list_rounds
from checker.catalogue.model import MIN_SHIFT, Condition, find_round_conditions
from checker.execution.program import Run
from checker.execution.runner import Runner
from checker.problem import get_problem_size

MAX_BISECTED_COUNT = 6


def find_first_failure(failure: Run, runner: Runner) -> Run:
    """Return a failing run of the same points whose n is 1, or whose n - 1 passes."""
    passing_n, failing_n = 0, failure.problem.n
    while passing_n + 1 < failing_n:
        # Most faults show early, so n doubles from 1 until a run fails.
        middle = min(2 * passing_n or 1, (passing_n + failing_n) // 2)
        run = runner.run_problem(failure.problem._replace(n=middle))
        if run.has_failed:
            failure, failing_n = run, middle
        else:
            passing_n = middle
    return failure


def find_suspect_steps(run: Run) -> set[Step]:
    """Return the steps that can explain a first failure of a program that passes the probes."""
    n = run.problem.n
    *earlier_rounds, last_round = list_rounds(run.problem)[:n]
    had_empty_cluster = any(0 in each.sizes for each in earlier_rounds)
    if not run.has_output:
        return {Step.UPDATE} if had_empty_cluster or 0 in last_round.sizes else set()
    if has_correct_sizes(run):
        return {Step.OUTPUT}
    if n == 1:
        return {Step.ASSIGNMENT, *([Step.OUTPUT] if describe_format_error(run) else [])}
    steps = set()
    conditions = find_round_conditions(run.problem, get_start(run.problem, len(earlier_rounds) + 1))
    if Condition.NEAR_TIE in conditions:  # the rounding of a distance, or of a mean
        return {Step.ASSIGNMENT, Step.UPDATE}
    if conditions & {Condition.TIE, Condition.LARGE_DISTANCE}:
        steps.add(Step.ASSIGNMENT)
    if has_other_rounds_sizes(run):
        steps.add(Step.STOP_RULE)
    # After round 1, suspect the update unless a tie or a small shift is the likelier cause.
    had_small_shift = any(each.shift <= MIN_SHIFT for each in earlier_rounds)
    has_other_cause = Step.ASSIGNMENT in steps or (Step.STOP_RULE in steps and had_small_shift)
    if had_empty_cluster or not has_other_cause:
        steps.add(Step.UPDATE)
    return steps


def locate_by_bisection(example: Run, runs: list[Run], runner: Runner) -> Location | None:
    """Return the steps that explain `example`, and as many other failing `runs` as possible."""
    if example.status.is_killed:
        return None
    if example.problem.n == 0:
        evidence = "With n = 0, all m points count as cluster 0."
        return Location((Step.OUTPUT,), evidence) if example.has_output else None
    first_failure = find_first_failure(example, runner)
    steps = find_suspect_steps(first_failure)
    failures = [run for run in runs if run.has_failed and not run.status.is_killed]
    for run in sorted(failures, key=lambda run: get_problem_size(run.problem))[:MAX_BISECTED_COUNT]:
        # With no step in common, `run` shows another fault than `example`.
        if common_steps := steps & find_suspect_steps(find_first_failure(run, runner)):
            steps = common_steps
    if not 1 <= len(steps) <= 2:
        return None
    n = first_failure.problem.n
    evidence = "" if steps == {Step.OUTPUT} else f"This input first fails with n = {n}."
    location = Location(tuple(step for step in Step if step in steps), evidence)
    # An example without output has a step only if an empty cluster has broken the update.
    is_explained = location.can_explain(example) if example.has_output else Step.UPDATE in steps
    return location if is_explained else None
