"""What the failing runs have in common, which narrows the search where no mistake is diagnosed."""

from collections.abc import Iterator

from checker.catalogue.mistakes import EMPTY_CLUSTER_REMARK
from checker.catalogue.model import Condition, find_conditions
from checker.execution.program import Run
from checker.execution.runner import Runner

REPEAT_COUNT = 3
MIN_PASSING_COUNT = 5  # below a bound on m or k, for the bound not to be chance
CONDITION_ADVICE = {
    Condition.EMPTY_CLUSTER: f"It keeps its centroid, and its size is 0. {EMPTY_CLUSTER_REMARK}",
    Condition.TIE: "The point must go to the lowest index.",
    Condition.NEAR_TIE: "Use doubles, add d * d from left to right, and compare with <.",
    Condition.SMALL_SHIFT: "The loop must stop only below 1e-8.",
    Condition.LARGE_DISTANCE: "They need doubles, and an initial minimum of infinity.",
}
# Per parameter: the least bound that is worth a hint, and its likely cause.
BOUND_HINTS = {
    "m": (20, "Perhaps an array is too small."),
    "k": (4, "Perhaps an array is too small, or k is used in place of 4."),
}


def describe_failing_inputs(runs: list[Run]) -> Iterator[str]:
    failing = [run.problem for run in runs if run.has_failed]
    passing = [run.problem for run in runs if not run.has_failed]
    condition_sets = [() if problem.is_large else find_conditions(problem) for problem in failing]
    conditions = set(Condition).intersection(*condition_sets)
    if condition := next((each for each in CONDITION_ADVICE if each in conditions), None):
        yield f"Every failing input has {condition.value}. {CONDITION_ADVICE[condition]}"
    for name, (least_bound, advice) in BOUND_HINTS.items():
        bound = min(getattr(problem, name) for problem in failing)
        is_separating = all(getattr(problem, name) < bound for problem in passing)
        if is_separating and bound >= least_bound and len(passing) >= MIN_PASSING_COUNT:
            yield f"Only inputs with {name} >= {bound} have failed. {advice}"
            break


def describe_missing_output(runs: list[Run]) -> Iterator[str]:
    """Yield advice for a program that ends normally, but prints nothing or a constant."""
    outputs = [run.tokens for run in runs if run.is_completed]
    is_constant = len(outputs) > MIN_PASSING_COUNT and len(set(outputs)) == 1
    if is_constant and outputs[0]:
        yield "The output is the same for every input. Read from stdin, not from a file."
    elif is_constant:
        yield "No run has any output. Print to stdout, not to a file, and flush it before the end."
    elif not all(outputs):
        yield "Some runs end without output. Look for an early exit or a caught exception."


def list_hints(runs: list[Run], example: Run, runner: Runner) -> list[str]:
    """Return the hints from `runs` and the smallest failure. A killed run supports none."""
    if example.status.is_killed:
        return []
    repeats = runner.run_problems([example.problem] * REPEAT_COUNT) if example.has_output else []
    if any(run.has_output and run.tokens != example.tokens for run in repeats):
        return ["The output varies between runs. Look for random or uninitialized values."]
    runs = [run for run in runs if not run.status.is_killed]
    return [*describe_missing_output(runs), *describe_failing_inputs([*runs, example])]
