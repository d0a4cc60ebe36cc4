"""`Step:` names the step of a known fault, and shows the rule's values there."""

from random import Random

import pytest

import reference
from checker.analysis.investigation import Subject, investigate_failure
from checker.analysis.location import Location, Step
from checker.cases import levels, probes
from checker.execution.process import Status
from checker.execution.program import Run
from checker.problem import parse_problem
from checker.report.guidance import format_location
from checker.tests.mutants import generate_mutants, measure_mutants
from checker.tests.support import PROGRAM_DIRECTORY

# The flags of faulty.c.
ORDINARY_CASES = {
    "chebyshev": "assignment",
    "minimum-0": "assignment",
    "skip-last-point": "assignment or update",
    "keep-sums": "update",
    "two-decimals": "update or stop rule",
    "one-round": "update or stop rule",
    "inverted-stop": "update or stop rule",
    "round-too-few": "stop rule",
    "ignore-n": "stop rule",
    "integer-shift": "stop rule",
    "string-sort": "output",
    "prompt": "output",
    "uncount-last-point": "output",
}
EDGE_CASES = {
    "tie-to-last": "assignment",
    "tie-stays": "assignment",
    "minimum-1e9": "assignment",
    "empty-to-first-point": "update",
    "empty-crashes": "update",
    "threshold-1e-4": "stop rule",
    "omit-zeros": "output",
}


@pytest.fixture
def investigate_flags(create_faulty_runner):
    def investigate(flags):
        is_ordinary = flags not in EDGE_CASES
        level = levels.build_ordinary_level() if is_ordinary else levels.build_edge_level()
        runner = create_faulty_runner(flags)
        runs = runner.run_problems(level.problems)
        subject = Subject(runs, level.is_member, lambda _: None, level.needs_probes)
        return investigate_failure(runner, subject)

    return investigate


@pytest.mark.parametrize(("flags", "expected"), (ORDINARY_CASES | EDGE_CASES).items())
def test_step_is_named(investigate_flags, flags, expected):
    assert " or ".join(investigate_flags(flags).location.steps) == expected


@pytest.mark.parametrize("flags", ["unsorted one-round", "unsorted ignore-n", "unsorted keep-sums"])
def test_step_explains_the_example_of_a_program_with_two_faults(investigate_flags, flags):
    investigation = investigate_flags(flags)
    example = investigation.example
    is_only_unsorted = sorted(example.sizes) == sorted(reference.kmeans(*example.problem).sizes)
    assert is_only_unsorted == (investigation.location.steps == (Step.OUTPUT,))


def test_first_failing_n_is_one_that_was_run(investigate_flags):
    assert investigate_flags("no-round-above-500").location.evidence.endswith("with n = 501.")


def test_wrong_coordinate_is_named(investigate_flags):
    location = investigate_flags("stale-third-axis").location
    assert (location.steps, location.wrong_axes) == ((Step.UPDATE,), (2,))


def test_crash_has_no_step_and_its_bound_on_m_fits_the_example(investigate_flags):
    investigation = investigate_flags("at-most-100-points")
    m = investigation.example.problem.m
    assert investigation.location is None
    assert 100 < m < 120
    assert investigation.hints[0].startswith(f"Only inputs with m >= {m} have failed.")


def test_edge_fault_gets_the_condition_of_its_failures(investigate_flags):
    (hint,) = investigate_flags("empty-to-first-point").hints
    assert hint.startswith("Every failing input has an empty cluster.")


def test_shared_start_is_not_blamed_on_the_update_alone(check_flags):
    assert "\nStep: assignment or update. " in check_flags("alias-points")[1]


def test_probes_are_ordinary_and_each_round_has_its_own_answer():
    answers = {}
    for problem in probes.build_round_probes():
        assert levels.is_well_conditioned(problem)
        answer = tuple(sorted(reference.kmeans(*problem).sizes))
        answers.setdefault(problem.points, set()).add(answer)
    assert [len(each) for each in answers.values()] == [4] * 12


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        # Round 1 gives {0}, {1, 2, 9}, with means 0 and 4; round 2 gives {0, 1, 2}, {9}.
        ("assignment", "round 2. Expected:\n  cluster 0: 0 0 0 0\n  cluster 1: 4 0 0 0\n"),
        ("assignment", "cluster in round 2. Expected: 0 0 0 1"),
        ("update", "go into round 2. Expected:\n  cluster 0: 0 0 0 0\n  cluster 1: 4 0 0 0"),
        ("stop rule", "Expected: 2\nPrint the largest squared shift of each round. Expected: 9 25"),
        ("output", "Expected: 3 1"),
    ],
)
def test_step_shows_the_values_to_compare(step, expected):
    problem = parse_problem("2 4 2  0 0 0 0  1 0 0 0  2 0 0 0  9 0 0 0")
    example = Run(Status.COMPLETED, "2 2", problem=problem)
    text = "\n".join(format_location(Location((Step(step),), "Evidence."), example))
    assert text.startswith(f"Step: {step}. Evidence.\nCheck ")
    assert expected in text


@pytest.mark.usefixtures("create_faulty_runner")  # which skips without a C compiler
def test_sample_of_mutants_gets_the_right_steps():
    mutants = list(generate_mutants(PROGRAM_DIRECTORY / "labelled" / "counts.c"))
    counts = measure_mutants(Random(1).sample(mutants, 8), ".c")
    assert counts["right"] == counts["failing"] >= 5
    assert counts["single"] > counts["failing"] / 2
