"""Locate a fault in one step of the algorithm, from the program's outputs alone.

With n = 1, the output depends only on the assignment and the output step. With n = 2, it depends
on the update too. So the first n that fails points to a step.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from checker import probes
from checker.model import MIN_SHIFT, Condition, find_round_conditions
from checker.problem import DIMENSION, Problem, get_problem_size, solve_problem
from checker.program import Run
from checker.rounds import get_round, list_answers, list_rounds

MIN_STOP_EVIDENCE_COUNT = 3  # fewer inputs can give another round's answer by chance
MAX_LABEL_PROBE_COUNT = 20
MAX_BISECTED_COUNT = 6

type RunProblems = Callable[[Iterable[Problem]], list[Run]]  # may omit runs, for lack of time


class Step(StrEnum):
    ASSIGNMENT = "assignment"
    UPDATE = "update"
    STOP_RULE = "stop rule"
    OUTPUT = "output"


@dataclass(frozen=True)
class Location:
    steps: tuple[Step, ...]  # one, or two that the outputs cannot tell apart
    evidence: str  # what the probes have shown, as sentences for the report
    wrong_axes: tuple[int, ...] = ()


NO_OUTPUT = Location((Step.OUTPUT,), "The program prints nothing.")
# The probes see this in round 2, but its usual cause is at the start.
OVERWRITTEN_POINTS = Location((Step.ASSIGNMENT, Step.UPDATE), "The first k points change.")


def get_answer(problem: Problem) -> list[int]:
    return sorted(solve_problem(problem).sizes)


def has_right_sizes(run: Run) -> bool:
    """Return whether at most the order, or the omission of zeros, is wrong."""
    sizes = run.sizes or []
    return sorted(filter(None, sizes)) == list(filter(None, get_answer(run.problem)))


def has_other_rounds_sizes(run: Run) -> bool:
    return not has_right_sizes(run) and sorted(run.sizes or []) in list_answers(run.problem)


def describe_format_error(run: Run) -> str | None:
    """Return why the output is not k ascending numbers that add up to m, if it is not."""
    k, m, sizes = run.problem.k, run.problem.m, run.sizes
    if sizes is None:
        return "The output is not one line of integers."
    if len(sizes) != k:
        return "The output does not have k numbers."
    if sum(sizes) != m or min(sizes) < 0:
        return "The sizes do not add up to m."
    return None if sizes == sorted(sizes) else "The sizes are not in ascending order."


# ---- A fault that the probes show


def locate_stop_fault(
    runs: list[Run], level_runs: list[Run], run_problems: RunProblems
) -> Location | None:
    """Return a location if the sizes are those of other rounds."""
    later_runs = [run for run in runs if run.problem.n > 1]
    if all(map(has_right_sizes, runs)):
        return None

    def has_sizes_of_round(run: Run, number: int) -> bool:
        return sorted(run.sizes or []) == sorted(get_round(run.problem, number).sizes)

    # With one round too few, n = 1 runs no round, and then any output is possible.
    if later_runs and all(has_sizes_of_round(run, run.problem.n - 1) for run in later_runs):
        return Location((Step.STOP_RULE,), "The output for n is the right one for n - 1.")
    if not all(has_right_sizes(run) or has_other_rounds_sizes(run) for run in runs):
        return None
    if all(has_sizes_of_round(run, 1) for run in runs):
        # An inverted test goes on after a tiny shift, which proves that the update works.
        if any(has_sizes_of_round(r, 2) for r in run_problems([probes.build_tiny_shift_probe()])):
            return Location(
                (Step.STOP_RULE,), "The loop stops on a large shift, not on a small one."
            )
        return Location((Step.UPDATE, Step.STOP_RULE), "The output is always that of round 1.")
    evidence = "Each wrong output is the right one for another n."
    wrong_runs = [run for run in runs + level_runs if run.has_output and not has_right_sizes(run)]
    input_count = len({run.problem.points for run in wrong_runs})
    if input_count >= MIN_STOP_EVIDENCE_COUNT and all(map(has_other_rounds_sizes, wrong_runs)):
        return Location((Step.STOP_RULE,), evidence)
    return (
        None
        if min(run.problem.n for run in wrong_runs) == 1
        else Location(
            (Step.UPDATE, Step.STOP_RULE), "Round 1 is right, but a later round is wrong."
        )
    )


def locate_counting_fault(runs: list[Run], evidence: str, run_problems: RunProblems) -> Location:
    """Locate a fault that loses or adds points from round 1 on.

    A fault in the output step sees only the final labels, so it gives the same output on any two
    inputs with the same labels.
    """
    runs = [run for run in runs if probes.has_label_probe(run.problem)][:MAX_LABEL_PROBE_COUNT]
    label_probes = [probes.build_label_probe(run.problem) for run in runs]
    outputs = {run.problem: run.tokens for run in run_problems(label_probes) if run.has_output}
    differing_rounds = {
        run.problem.n
        for run, label_probe in zip(runs, label_probes, strict=True)
        if outputs.get(label_probe, run.tokens) != run.tokens
    }
    if 1 in differing_rounds:
        return Location((Step.ASSIGNMENT,), f"{evidence} Round 1 is already wrong.")
    if differing_rounds:
        return Location((Step.ASSIGNMENT, Step.UPDATE), f"{evidence} The means are wrong too.")
    # If the output is the same for every n, equal outputs prove nothing.
    if len({(run.problem.points, run.tokens) for run in runs}) == len(
        {run.problem.points for run in runs}
    ):
        return Location((Step.ASSIGNMENT, Step.OUTPUT), evidence)
    return Location((Step.OUTPUT,), evidence)


def locate_first_round_fault(runs: list[Run], run_problems: RunProblems) -> Location:
    failures = [run for run in runs if run.has_failed and run.problem.n == 1]
    errors = list(filter(None, map(describe_format_error, failures)))
    if not errors:
        return Location((Step.ASSIGNMENT,), "Round 1 is already wrong.")
    if any(run.sizes is None for run in failures) or all(map(has_right_sizes, failures)):
        return Location((Step.OUTPUT,), errors[0])
    return locate_counting_fault(runs, errors[0], run_problems)


def find_wrong_axes(n: int, run_problems: RunProblems) -> tuple[int, ...]:
    """Return the axes on which values fail that pass on another axis."""
    problems_by_axis = probes.build_axis_probes(n)
    problems = [problem for problems in problems_by_axis for problem in problems]
    runs = run_problems(problems)
    failing = {run.problem for run in runs if run.has_failed}
    axes = tuple(axis for axis in range(DIMENSION) if failing & {*problems_by_axis[axis]})
    return axes if len(runs) == len(problems) and len(axes) < DIMENSION else ()


def locate_by_probes(
    probe_runs: list[Run], level_runs: list[Run], run_problems: RunProblems
) -> Location | None:
    """Return None unless a probe has a wrong output. A crash says nothing about the step."""
    runs = [run for run in probe_runs if run.has_output]
    failures = [run for run in runs if run.has_failed]
    if not failures:
        return None
    if location := locate_stop_fault(runs, level_runs, run_problems):
        return location
    n = min(run.problem.n for run in failures)
    if n == 1:
        location = locate_first_round_fault(runs, run_problems)
    elif all(map(has_right_sizes, failures)):
        location = Location((Step.OUTPUT,), describe_format_error(failures[0]) or "")
    elif n == 2:
        location = Location((Step.UPDATE,), "Round 1 is right, but round 2 is wrong.")
    else:
        evidence = "Rounds 1 and 2 are right, so a value may be left over from an earlier round."
        location = Location((Step.UPDATE,), evidence)
    if location.steps in ((Step.ASSIGNMENT,), (Step.UPDATE,)):
        return Location(location.steps, location.evidence, find_wrong_axes(n, run_problems))
    return location


# ---- A fault that only some inputs show


def find_first_failure(failure: Run, run_problems: RunProblems) -> Run:
    """Return a failing run of the same points whose n is 1, or whose n - 1 passes."""
    points, k, n = failure.problem
    passing_n, failing_n = 0, min(n, len(list_rounds(points, k)) + 1)
    while passing_n + 1 < failing_n:
        middle = (passing_n + failing_n) // 2 if passing_n else 1
        for run in run_problems([Problem(points, k, middle)]):
            if run.has_failed:
                failure, failing_n = run, middle
            else:
                passing_n = middle
        if middle not in (passing_n, failing_n):  # out of time
            break
    return failure


def list_suspect_steps(run: Run) -> set[Step]:
    """Return the steps that can explain a first failure of a program that passes the probes."""
    points, k, n = run.problem
    *earlier_rounds, last_round = list_rounds(points, k)[:n]
    had_empty_cluster = any(0 in each.sizes for each in earlier_rounds)
    if not run.has_output:
        return {Step.UPDATE} if had_empty_cluster or 0 in last_round.sizes else set()
    if has_right_sizes(run):
        return {Step.OUTPUT}
    if n == 1:
        return {Step.ASSIGNMENT, *([Step.OUTPUT] if describe_format_error(run) else [])}
    steps = set()
    conditions = find_round_conditions(run.problem, last_round.start)
    if Condition.NEAR_TIE in conditions:  # the rounding of a distance, or of a mean
        return {Step.ASSIGNMENT, Step.UPDATE}
    if conditions & {Condition.TIE, Condition.LARGE_DISTANCE}:
        steps.add(Step.ASSIGNMENT)
    if has_other_rounds_sizes(run):
        steps.add(Step.STOP_RULE)
    had_small_shift = any(each.shift <= MIN_SHIFT for each in earlier_rounds)
    is_explained = Step.ASSIGNMENT in steps or (Step.STOP_RULE in steps and had_small_shift)
    if had_empty_cluster or not is_explained:
        steps.add(Step.UPDATE)
    return steps


def locate_by_failures(example: Run, runs: list[Run], run_problems: RunProblems) -> Location | None:
    """Return the steps that explain `example`, and as many other failing `runs` as possible."""
    failures = (run for run in runs if run.has_failed and not run.status.is_killed)
    others = sorted(failures, key=lambda run: get_problem_size(run.problem))[:MAX_BISECTED_COUNT]
    if example.status.is_killed:
        return None
    if len(runs) > 1 and not any(run.tokens or run.cause for run in runs):
        return NO_OUTPUT
    if example.problem.n == 0:
        return Location((Step.OUTPUT,), "With n = 0, all m points count as cluster 0.")
    first_failure, *other_failures = map(
        partial(find_first_failure, run_problems=run_problems), [example, *others]
    )
    steps = list_suspect_steps(first_failure)
    for other_steps in map(list_suspect_steps, other_failures):
        steps = steps & other_steps or steps
    if not 1 <= len(steps) <= 2:
        return None
    n = min(first_failure.problem.n, solve_problem(first_failure.problem).rounds + 1)
    evidence = f"This input first fails with n = {n}."
    if steps == {Step.OUTPUT}:
        evidence = describe_format_error(first_failure) or evidence
    return Location(tuple(step for step in Step if step in steps), evidence)
