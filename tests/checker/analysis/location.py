"""The steps that a fault can be in, and what one wrong output says about them."""

from dataclasses import dataclass
from enum import StrEnum

from checker.cases.rounds import get_round, list_answers
from checker.execution.program import Run
from checker.problem import solve_problem


class Step(StrEnum):
    ASSIGNMENT = "assignment"
    UPDATE = "update"
    STOP_RULE = "stop rule"
    OUTPUT = "output"


@dataclass(frozen=True)
class Location:
    steps: tuple[Step, ...]  # one, or two that the outputs cannot tell apart
    evidence: str = ""  # sentences for the report; by default, the example's format error
    wrong_axes: tuple[int, ...] = ()

    def can_explain(self, failure: Run) -> bool:
        """Return whether a fault in one of the steps can give the wrong output of `failure`."""
        if not failure.has_output:
            return False
        steps = {Step.OUTPUT} if describe_format_error(failure) else set()
        if not has_correct_sizes(failure):
            steps.add(Step.ASSIGNMENT)
            if failure.problem.n > 1:
                steps.add(Step.UPDATE)
            # With one round too few, n = 1 runs no round, and any output is possible.
            if failure.problem.n == 1 or has_other_rounds_sizes(failure):
                steps.add(Step.STOP_RULE)
        return not steps.isdisjoint(self.steps)


def has_correct_sizes(run: Run) -> bool:
    """Return whether at most the order, or the omission of zeros, is wrong."""
    expected = solve_problem(run.problem).sizes
    return sorted(filter(None, run.sizes or [])) == sorted(filter(None, expected))


def has_sizes_of_round(run: Run, round_number: int) -> bool:
    return sorted(run.sizes or []) == sorted(get_round(run.problem, round_number).sizes)


def has_other_rounds_sizes(run: Run) -> bool:
    return not has_correct_sizes(run) and sorted(run.sizes or []) in list_answers(run.problem)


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
