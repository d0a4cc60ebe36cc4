"""What can be proved about a wrong output that no catalogued mistake explains."""

from collections.abc import Iterator

from checker.model import Condition, find_conditions
from checker.problem import solve_problem
from checker.program import Program, Run, Status

REPEAT_COUNT = 4
MAX_ROUND_COUNT = 12


def find_broken_invariant(run: Run) -> str | None:
    k, m = run.problem.k, run.problem.m
    if not all(token.isdecimal() and len(token) < 20 for token in run.tokens):
        return "The output must consist of non-negative integers only."
    sizes = list(map(int, run.tokens))
    if len(sizes) != k:
        return f"The output must have k = {k} numbers, but has {len(sizes)}."
    if sum(sizes) != m:
        return f"The sizes must add up to m = {m}, but add up to {sum(sizes)}."
    return None if sizes == sorted(sizes) else "The sizes must be in ascending order."


def describe_failing_inputs(runs: list[Run]) -> Iterator[str]:
    """Yield what all the failing inputs have in common."""
    failing = [run.problem for run in runs if run.has_failed]
    passing = [run.problem for run in runs if not run.has_failed]
    for condition in Condition:
        if all(condition in find_conditions(problem) for problem in failing):
            yield f"Every failing input has {condition.value}."
            break
    for name in ("m", "k"):
        least_failing = min(getattr(problem, name) for problem in failing)
        if passing and all(getattr(problem, name) < least_failing for problem in passing):
            yield f"Of the inputs of this level, exactly those with {name} >= {least_failing} fail."


def describe_divergence(program: Program, example: Run) -> Iterator[str]:
    """Yield the evidence of randomness, or else the first round whose output is wrong."""
    problem = example.problem
    round_count = min(solve_problem(problem).rounds + 1, problem.n, MAX_ROUND_COUNT)
    truncated_problems = [problem._replace(n=n) for n in range(1, round_count + 1)]
    runs = list(program.run_problems([problem] * REPEAT_COUNT + truncated_problems))
    if any(
        r.status is Status.COMPLETED and r.tokens != example.tokens for r in runs[:REPEAT_COUNT]
    ):
        yield "The output varies between runs on this input. The rule uses no random numbers."
    elif first := next((run for run in runs[REPEAT_COUNT:] if run.has_failed), None):
        n, solution = first.problem.n, solve_problem(first.problem)
        yield f"The output first diverges in round {n}, that is, on this input with n = {n}."
        yield f"Expected labels of round {n}: {' '.join(map(str, solution.labels))}"
        yield f"Expected centroids after round {n}:"
        for cluster, centroid in enumerate(solution.centroids):
            yield f"  {cluster}: {' '.join(f'{x:.9g}' for x in centroid)}"


def list_facts(program: Program, runs: list[Run], example: Run) -> list[str]:
    """Return the facts about a level's `runs`, and about `example`, a failing run."""
    if example.status is Status.KILLED:
        return []
    facts = list(describe_failing_inputs(runs))
    if example.status is Status.COMPLETED:
        facts += filter(None, [find_broken_invariant(example)])
        facts += describe_divergence(program, example)
    return facts
