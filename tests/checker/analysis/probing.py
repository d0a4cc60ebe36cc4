"""Locate a fault in one step of the algorithm, from the program's outputs on the probes.

With n = 1, the output depends only on the assignment and the output step. With n = 2, it depends
on the update too. So the first n that fails points to a step.
"""

from dataclasses import replace

from checker.analysis.location import (
    Location,
    Step,
    describe_format_error,
    has_correct_sizes,
    has_other_rounds_sizes,
    has_sizes_of_round,
)
from checker.cases import probes
from checker.execution.program import Run
from checker.execution.runner import Runner
from checker.problem import DIMENSION

MIN_STOP_EVIDENCE_COUNT = 3  # fewer inputs can give another round's answer by chance
MAX_LABEL_PROBE_COUNT = 20
UPDATE_OR_STOP_RULE = (Step.UPDATE, Step.STOP_RULE)


def count_inputs(runs: list[Run]) -> int:
    """Return the number of distinct inputs, whatever their n."""
    return len({run.problem.points for run in runs})


def locate_stop_fault(runs: list[Run], level_runs: list[Run]) -> Location | None:
    """Return a location if the wrong sizes in `runs` are those of other rounds."""
    incorrect_runs = [run for run in runs if not has_correct_sizes(run)]
    # With one round too few, n = 1 runs no round, and then any output is possible.
    later_runs = [run for run in runs if run.problem.n > 1]
    if later_runs and all(has_sizes_of_round(run, run.problem.n - 1) for run in later_runs):
        return Location((Step.STOP_RULE,), "The output for n is the right one for n - 1.")
    if not incorrect_runs or not all(map(has_other_rounds_sizes, incorrect_runs)):
        return None
    if all(has_sizes_of_round(run, 1) for run in runs):
        return Location(UPDATE_OR_STOP_RULE, "The output is always that of round 1.")
    # A fault in the update can give such sizes by chance, so the level's runs must agree.
    incorrect_runs += [run for run in level_runs if run.has_output and not has_correct_sizes(run)]
    has_enough_inputs = count_inputs(incorrect_runs) >= MIN_STOP_EVIDENCE_COUNT
    if has_enough_inputs and all(map(has_other_rounds_sizes, incorrect_runs)):
        return Location((Step.STOP_RULE,), "Each wrong output is the right one for another n.")
    if all(run.problem.n > 1 for run in incorrect_runs):
        return Location(UPDATE_OR_STOP_RULE, "Round 1 is right, but a later one is wrong.")
    return None


def locate_counting_fault(runs: list[Run], evidence: str, runner: Runner) -> Location:
    """Locate a fault that loses or adds points from round 1 on.

    A fault in the output step sees only the final labels, so it gives the same output on any two
    inputs with the same labels.
    """
    runs = [run for run in runs if probes.has_label_probe(run.problem)][:MAX_LABEL_PROBE_COUNT]
    label_probes = [probes.build_label_probe(run.problem) for run in runs]
    probe_runs = runner.run_problems(label_probes)
    outputs = {run.problem: run.tokens for run in probe_runs if run.has_output}
    differing_rounds = {
        run.problem.n
        for run, label_probe in zip(runs, label_probes, strict=True)
        if outputs.get(label_probe, run.tokens) != run.tokens
    }
    if 1 in differing_rounds:
        return Location((Step.ASSIGNMENT,), f"{evidence} Round 1 is already wrong.")
    if differing_rounds:
        return Location((Step.ASSIGNMENT, Step.UPDATE), f"{evidence} The means are wrong too.")
    output_count = len({(run.problem.points, run.tokens) for run in runs})
    if output_count == count_inputs(runs):  # constant in n, so later rounds were not observed
        return Location((Step.ASSIGNMENT, Step.OUTPUT), evidence)
    return Location((Step.OUTPUT,))


def locate_first_round_fault(runs: list[Run], runner: Runner) -> Location:
    failures = [run for run in runs if run.has_failed and run.problem.n == 1]
    errors = list(filter(None, map(describe_format_error, failures)))
    if not errors:
        return Location((Step.ASSIGNMENT,), "Round 1 is already wrong.")
    if any(run.sizes is None for run in failures) or all(map(has_correct_sizes, failures)):
        return Location((Step.OUTPUT,))
    return locate_counting_fault(runs, errors[0], runner)


def find_wrong_axes(n: int, runner: Runner) -> tuple[int, ...]:
    """Return the axes on which values fail that pass on another axis."""
    problems_by_axis = probes.build_axis_probes(n)
    problems = [problem for problems in problems_by_axis for problem in problems]
    runs = runner.run_problems(problems)
    failing = {run.problem for run in runs if run.has_failed}
    axes = tuple(axis for axis in range(DIMENSION) if failing & {*problems_by_axis[axis]})
    return axes if len(runs) == len(problems) and len(axes) < DIMENSION else ()


def locate_by_probes(
    probe_runs: list[Run], level_runs: list[Run], runner: Runner
) -> Location | None:
    """Return None unless a probe has a wrong output. A crash says nothing about the step."""
    runs = [run for run in probe_runs if run.has_output]
    if not any(run.has_failed for run in runs):
        return None
    runs += [run for run in level_runs if run.has_output and run.problem.n == 1]
    failures = [run for run in runs if run.has_failed]
    if location := locate_stop_fault(runs, level_runs):
        return location
    n = min(run.problem.n for run in failures)
    if n == 1:
        location = locate_first_round_fault(runs, runner)
    elif all(map(has_correct_sizes, failures)):
        location = Location((Step.OUTPUT,))
    elif n == 2:
        location = Location((Step.UPDATE,), "Round 1 is right, but round 2 is wrong.")
    else:
        evidence = "Rounds 1 and 2 are right, so a value may be kept from an earlier round."
        location = Location((Step.UPDATE,), evidence)
    if location.steps in ((Step.ASSIGNMENT,), (Step.UPDATE,)):
        return replace(location, wrong_axes=find_wrong_axes(n, runner))
    return location
