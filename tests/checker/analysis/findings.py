"""The source lines that stack traces, instrumented runs and compiler warnings point to."""

from contextlib import suppress
from dataclasses import replace

from checker.errors import StartError
from checker.execution.process import Status
from checker.execution.program import Run
from checker.execution.runner import Runner
from checker.problem import Problem, get_problem_size
from checker.toolchains.base import Finding, Toolchain

MAX_FINDING_COUNT = 5
SAMPLE_RUN_COUNT = 5


def select_problems(failures: list[Run]) -> list[Problem]:
    """Return the inputs of a few `failures`: a crash, then a sample from smallest to largest."""
    unkilled = [run for run in failures if not run.status.is_killed]
    ordered = sorted(unkilled or failures, key=lambda run: get_problem_size(run.problem))
    stride = (len(ordered) - 1) / (SAMPLE_RUN_COUNT - 1)
    sample = [ordered[round(index * stride)] for index in range(SAMPLE_RUN_COUNT)]
    crashes = [run for run in ordered if run.status is Status.CRASHED]
    return list(dict.fromkeys(run.problem for run in [*crashes[:1], *sample]))


def find_runtime_fault(toolchain: Toolchain, failures: list[Run], runner: Runner) -> list[Finding]:
    """Return the first finding of an instrumented run, if there is one."""
    if all(run.status is Status.OUT_OF_MEMORY for run in failures):
        return []
    for program in toolchain.build_instrumented():
        for run in map(replace(runner, program=program).run_problem, select_problems(failures)):
            if finding := toolchain.parse_stderr(run):
                return [finding]
            if not run.is_completed:
                break  # the instrumentation itself may hang or abort, so try the next build
        else:
            return []  # every run has completed, and the later builds check less
    return []


def collect_findings(toolchain: Toolchain, failures: list[Run], runner: Runner) -> list[Finding]:
    """Return at most one finding per line, the most certain first."""
    findings = list(filter(None, map(toolchain.parse_stderr, failures)))
    with suppress(StartError, OSError):  # a tool that is missing is skipped
        findings = findings or find_runtime_fault(toolchain, failures, runner)
    findings += toolchain.list_warnings()
    by_line: dict[int, Finding] = {}
    for finding in findings:
        by_line.setdefault(finding.line_number, finding)
    return list(by_line.values())[:MAX_FINDING_COUNT]
