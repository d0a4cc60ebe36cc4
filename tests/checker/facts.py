"""What a level's failing inputs have in common."""

from collections.abc import Iterator

from checker.model import Condition, find_conditions
from checker.program import Run


def list_facts(runs: list[Run]) -> Iterator[str]:
    failing = [run.problem for run in runs if run.has_failed]
    for condition in Condition:
        if all(condition in find_conditions(problem) for problem in failing):
            yield f"Every failing input has {condition.value}."
            break
