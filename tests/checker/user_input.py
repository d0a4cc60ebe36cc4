"""`--solver-input`: an input of the user's, and how a failure on it is investigated."""

from functools import partial

import solution
from checker.analysis.diagnosis import Diagnosis, diagnose_runs
from checker.analysis.investigation import Subject
from checker.cases import levels
from checker.catalogue.model import find_conditions
from checker.execution.process import StartError
from checker.execution.program import Run
from checker.execution.runner import Deadline, Runner
from checker.problem import Problem


def read_user_input(path: str) -> Problem:
    """Read `path` as solution.py does. The program gets the same numbers as a clean input."""
    try:
        with solution.open_input(path) as stream:
            parsed = solution.read_problem(stream)
    except UnicodeError:
        raise StartError(f"--solver-input: save {path} as UTF-8") from None
    except (OSError, ValueError) as error:
        raise StartError(f"--solver-input: {error}") from None
    return Problem(tuple(zip(*parsed.columns, strict=True)), parsed.k, parsed.max_rounds)


def diagnose_failure(runner: Runner, failure: Run, deadline: Deadline) -> Diagnosis | None:
    """Return the diagnosis of the first failing level, or of a topic, if it explains `failure`.

    One output is no evidence for a mistake, so this runs the inputs that identify it.
    """
    if failure.status.is_killed:
        return None
    # The model of a mistake is too slow for a large input.
    extra_runs = [] if failure.problem.is_large else [failure]

    def run_all(problems: list[Problem]) -> list[Run]:
        runs = runner.run_until(problems, deadline)
        if deadline.has_passed():
            raise TimeoutError
        return runs

    for level in levels.build_ordinary_level(), levels.build_edge_level():
        runs = run_all(level.problems)
        if any(run.has_failed for run in runs):
            return diagnose_runs(runs + extra_runs, level.catalogue, deadline)
    for topic in levels.build_topics():
        if topic.catalogue and extra_runs:
            runs = run_all(topic.problems) + extra_runs
            if diagnosis := diagnose_runs(runs, topic.catalogue, deadline):
                return diagnosis
    return None


def has_no_new_condition(original: Problem, reduced: Problem) -> bool:
    """Return whether `reduced` adds no edge case: a tie, an empty cluster, k = 1 or the like.

    The program could fail on such an input because of another fault.
    """
    if reduced.is_large:
        return True
    allowed = frozenset() if original.is_large else find_conditions(original)
    return reduced.k >= min(2, original.k) and find_conditions(reduced) <= allowed


def create_subject(runner: Runner, failure: Run) -> Subject:
    is_member = partial(has_no_new_condition, failure.problem)
    return Subject([failure], is_member, partial(diagnose_failure, runner, failure), True)
