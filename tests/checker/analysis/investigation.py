"""Gather everything that the report of a failure shows, within a bounded time."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from checker.analysis import bisection, probing
from checker.analysis.diagnosis import Diagnosis
from checker.analysis.findings import collect_findings
from checker.analysis.hints import list_facts
from checker.analysis.location import Location, Step
from checker.analysis.shrinking import shrink_failure
from checker.cases import probes
from checker.execution.program import Run
from checker.execution.runner import Deadline, Runner
from checker.problem import Problem
from checker.toolchains.base import Finding, Toolchain

# With the build and the level's own runs, this keeps a report within 30 s.
TOTAL_SECONDS = 18
# The phases that run the program. The search for a diagnosis gets the rest.
PROBE_SECONDS = 6
FOLLOW_UP_SECONDS = 2  # twice: for the runs that depend on the probes, and on the example
SHRINKING_SECONDS = 3
DIAGNOSIS_END_SECONDS = TOTAL_SECONDS - SHRINKING_SECONDS - FOLLOW_UP_SECONDS

# The probes see this fault in round 2, but its usual cause is in the starting centroids.
OVERWRITTEN_POINTS = Location((Step.ASSIGNMENT, Step.UPDATE), "The first k points change.")


@dataclass(frozen=True)
class Investigation:
    runs: list[Run]
    example: Run
    location: Location | None
    findings: list[Finding]
    diagnosis: Diagnosis | None
    is_search_complete: bool  # whether the search for a diagnosis has ended in time
    facts: list[str]


@dataclass(frozen=True)
class Subject:
    """The failure to investigate."""

    runs: list[Run]  # of a level, or of the user's input
    is_member: Callable[[Problem], bool]  # which a reduced input must satisfy
    diagnose: Callable[[Deadline], Diagnosis | None]  # raises TimeoutError at the deadline
    needs_probes: bool  # not if the program has passed inputs like them


def run_probes(runner: Runner, subject: Subject) -> list[Run]:
    if not subject.needs_probes or all(run.status.is_killed for run in subject.runs):
        return []
    return runner.limit_runs(PROBE_SECONDS)(probes.build_round_probes())


def investigate_outputs(runner: Runner, subject: Subject) -> Investigation:
    """Return all that the program's outputs can show; the findings are left empty."""
    diagnosis_deadline = Deadline.from_seconds(DIAGNOSIS_END_SECONDS)
    probe_runs = run_probes(runner, subject)
    run_problems = runner.limit_runs(FOLLOW_UP_SECONDS)
    location = probing.locate_by_probes(probe_runs, subject.runs, run_problems)
    try:
        diagnosis, is_search_complete = subject.diagnose(diagnosis_deadline), True
    except TimeoutError:
        diagnosis, is_search_complete = None, False
    if diagnosis and diagnosis.behavior.overwrites_points:
        location = OVERWRITTEN_POINTS
    runs = subject.runs
    example = shrink_failure(
        runner,
        runs + probe_runs if len(runs) > 1 else runs,  # the user's input stays the example
        subject.is_member,
        diagnosis.behavior if diagnosis else None,
        Deadline.from_seconds(SHRINKING_SECONDS),
    )
    run_problems = runner.limit_runs(FOLLOW_UP_SECONDS)
    facts = [] if diagnosis else list_facts(runs, example, run_problems)
    location = location or bisection.locate_by_failures(example, runs, run_problems)
    return Investigation(runs, example, location, [], diagnosis, is_search_complete, facts)


def investigate_failure(
    runner: Runner, toolchain: Toolchain | None, subject: Subject
) -> Investigation:
    if not toolchain:
        return investigate_outputs(runner, subject)
    deadline = Deadline.from_seconds(TOTAL_SECONDS)
    with ThreadPoolExecutor(1) as executor:
        try:
            future = executor.submit(collect_findings, toolchain, subject.runs, deadline)
            investigation = replace(investigate_outputs(runner, subject), findings=future.result())
        finally:
            deadline.expire()  # after Ctrl-C, this ends the compiler
    if investigation.findings and investigation.location == bisection.NO_OUTPUT:
        return replace(investigation, location=None)  # a caught exception can be in any step
    return investigation
