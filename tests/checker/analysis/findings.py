"""The source lines that stack traces, instrumented runs and compiler warnings point to."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from checker.execution.process import StartError, Status
from checker.execution.program import Run
from checker.execution.runner import Deadline, Runner
from checker.problem import get_problem_size
from checker.toolchains.base import Finding, Toolchain

MAX_FINDING_COUNT = 5
SPREAD_RUN_COUNT = 5
INSTRUMENTED_TIMEOUT_SECONDS = 2


def parse_failures(toolchain: Toolchain, runs: Iterable[Run]) -> Iterator[Finding]:
    return filter(None, map(toolchain.parse_failure, runs))


def select_failures(failures: list[Run]) -> list[Run]:
    """Return a few of `failures`, spread from the smallest to the largest; crashes first."""
    ordered = sorted(failures, key=lambda run: get_problem_size(run.problem))
    step = (len(ordered) - 1) / (SPREAD_RUN_COUNT - 1)
    spread = [ordered[round(index * step)] for index in range(SPREAD_RUN_COUNT)]
    crashes = [run for run in ordered if run.status is Status.CRASHED]
    return list(dict.fromkeys([*crashes[:1], *spread]))


def find_runtime_fault(
    toolchain: Toolchain, failures: list[Run], deadline: Deadline
) -> list[Finding]:
    """Return the first finding of the first instrumented build that does not hang."""
    if all(run.status is Status.OUT_OF_MEMORY for run in failures):
        return []
    problems = [run.problem for run in select_failures(failures)]
    for program in toolchain.build_instrumented(deadline.get_remaining_seconds):
        runner = Runner(program, INSTRUMENTED_TIMEOUT_SECONDS)
        runs = runner.run_until(problems[:1], deadline)
        if not any(run.status.is_killed for run in runs):
            runs += runner.run_until(problems[1:], deadline)
            return list(islice(parse_failures(toolchain, runs), 1))
    return []


def collect_findings(toolchain: Toolchain, runs: list[Run], deadline: Deadline) -> list[Finding]:
    """Return at most one finding per line, the most certain first."""
    failures = [run for run in runs if run.has_failed]
    findings = list(parse_failures(toolchain, failures))
    with suppress(StartError, OSError):  # a tool that is missing is skipped
        warnings = toolchain.list_warnings(deadline.get_remaining_seconds)
        if not findings:
            findings = find_runtime_fault(toolchain, failures, deadline)
        findings += warnings
    by_line: dict[int, Finding] = {}
    for finding in findings:
        by_line.setdefault(finding.line_number, finding)
    return list(by_line.values())[:MAX_FINDING_COUNT]
