"""`--solver-input`: an input of the user's, and how a failure on it is investigated."""

from functools import partial

import solution
from checker.analysis.diagnosis import Diagnosis, diagnose_runs
from checker.analysis.investigation import Subject
from checker.cases import levels
from checker.catalogue.model import find_conditions
from checker.errors import OptionError
from checker.execution.program import Run
from checker.execution.runner import Runner
from checker.problem import Problem


def read_user_input(path: str) -> Problem:
    """Read `path` as solution.py does. The program gets the same numbers as a clean input."""
    try:
        with solution.open_input(path) as stream:
            parsed = solution.read_problem(stream)
    except UnicodeError:
        raise OptionError(f"--solver-input: save {path} as UTF-8") from None
    except (OSError, ValueError) as error:
        message = str(error).replace("; for a table, use -k", "")  # an option of solution.py only
        raise OptionError(f"--solver-input: {message}") from None
    return Problem(tuple(zip(*parsed.columns, strict=True)), parsed.k, parsed.max_rounds)


def diagnose_failure(failure: Run, runner: Runner) -> Diagnosis | None:
    """Return the diagnosis of the first failing level, or of a topic, if it explains `failure`.

    One output is no evidence for a mistake, so this runs the inputs that identify it.
    """
    if failure.status.is_killed:
        return None
    # The model of a mistake is too slow for a large input.
    extra_runs = [] if failure.problem.is_large else [failure]
    for level in levels.build_ordinary_level(), levels.build_edge_level():
        runs = runner.run_problems(level.problems)
        if any(run.has_failed for run in runs):
            return diagnose_runs(runs + extra_runs, level.catalogue)
    for topic in levels.build_topics():
        if topic.catalogue and extra_runs:
            runs = runner.run_problems(topic.problems) + extra_runs
            if diagnosis := diagnose_runs(runs, topic.catalogue):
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


def create_subject(failure: Run) -> Subject:
    is_member = partial(has_no_new_condition, failure.problem)
    diagnose = partial(diagnose_failure, failure)
    return Subject([failure], is_member, diagnose, needs_probes=True, is_user_input=True)
