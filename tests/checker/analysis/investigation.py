"""Gather the parts of the report of a failure. Each part has a fixed limit on its runs."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum

from checker.analysis.bisection import locate_by_bisection
from checker.analysis.diagnosis import Diagnosis
from checker.analysis.findings import collect_findings
from checker.analysis.hints import list_hints
from checker.analysis.location import Location, Step
from checker.analysis.probing import locate_by_probes
from checker.analysis.shrinking import rank_failure, shrink_failure
from checker.cases.probes import build_round_probes
from checker.errors import TimeLimitError
from checker.execution.program import Run
from checker.execution.runner import Runner
from checker.problem import Problem
from checker.toolchains.base import Finding, Toolchain

TIME_LIMIT_SECONDS = 300  # a last resort, for a program that takes seconds on every input


class Part(StrEnum):
    DIAGNOSIS = "the diagnosis"
    FINDINGS = "the source lines"
    EXAMPLE = "a smaller input"
    LOCATION = "the step"
    HINTS = "the hints"


@dataclass(frozen=True)
class Subject:
    """What to investigate: a level with a failure, or the user's input."""

    runs: list[Run]
    is_member: Callable[[Problem], bool]  # which a reduced input must satisfy
    diagnose: Callable[[Runner], Diagnosis | None]
    needs_probes: bool
    is_user_input: bool = False


@dataclass
class Investigation:
    runs: list[Run]
    example: Run
    location: Location | None = None
    findings: list[Finding] = field(default_factory=list)
    diagnosis: Diagnosis | None = None
    hints: list[str] = field(default_factory=list)
    missing_parts: list[Part] = field(default_factory=list)  # because of the time limit


def probe_and_shrink(
    runner: Runner, subject: Subject, diagnosis: Diagnosis | None
) -> tuple[Run, Location | None]:
    """Return the smallest failure, and the location that the probes show if it explains that."""
    can_probe = subject.needs_probes and not all(run.status.is_killed for run in subject.runs)
    probe_runs = runner.run_problems(build_round_probes()) if can_probe else []
    behavior = diagnosis.behavior if diagnosis else None
    location = locate_by_probes(probe_runs, subject.runs, runner)
    if behavior and behavior.overwrites_points:
        # The probes see this fault in round 2, but its usual cause is in the starting centroids.
        location = Location((Step.ASSIGNMENT, Step.UPDATE), "The first k points change.")
    runs = subject.runs if subject.is_user_input else subject.runs + probe_runs
    failures = [run for run in runs if run.has_failed]
    if location and not any(map(location.can_explain, failures)):
        location = None  # the probes show another fault than the user's input does
    return shrink_failure(runner, failures, subject.is_member, behavior, location), location


def locate_fault(runner: Runner, subject: Subject, result: Investigation) -> Location | None:
    """Return the location of a fault that the probes do not show."""
    has_no_output = all(run.is_completed and not run.tokens for run in subject.runs)
    if has_no_output and not subject.is_user_input:
        # A finding, such as a caught exception, may be the cause, and can be in any step.
        return None if result.findings else Location((Step.OUTPUT,), "The program prints nothing.")
    return locate_by_bisection(result.example, subject.runs, runner)


def investigate_failure(
    runner: Runner,
    subject: Subject,
    toolchain: Toolchain | None = None,
    time_limit: float = TIME_LIMIT_SECONDS,
) -> Investigation:
    """Return the parts that are complete after `time_limit` seconds; normally, all."""
    deadline = time.monotonic() + time_limit
    runner = replace(runner, timeout=runner.get_short_timeout(), deadline=deadline)
    failures = [run for run in subject.runs if run.has_failed]
    result = Investigation(subject.runs, min(failures, key=rank_failure), missing_parts=list(Part))
    with suppress(TimeLimitError):
        result.diagnosis = subject.diagnose(runner)
        result.missing_parts.remove(Part.DIAGNOSIS)
        result.findings = collect_findings(toolchain, failures, runner) if toolchain else []
        result.missing_parts.remove(Part.FINDINGS)
        result.example, location = probe_and_shrink(runner, subject, result.diagnosis)
        result.missing_parts.remove(Part.EXAMPLE)
        result.location = location or locate_fault(runner, subject, result)
        result.missing_parts.remove(Part.LOCATION)
        result.hints = [] if result.diagnosis else list_hints(subject.runs, result.example, runner)
        result.missing_parts.remove(Part.HINTS)
    return result
