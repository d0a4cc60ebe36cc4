"""The report of a failure says nothing that misleads."""

import re
from dataclasses import replace

import pytest

from checker.analysis.hints import list_facts
from checker.analysis.investigation import Investigation
from checker.analysis.location import Location, Step
from checker.cases import levels
from checker.catalogue import mistakes
from checker.execution.process import Status
from checker.execution.program import Run
from checker.execution.runner import Deadline, Runner
from checker.report.text import format_failure, format_outputs
from checker.tests.support import EXAMPLE, create_python_program, run_example
from checker.toolchains.base import Finding

FAILURE = Run(Status.COMPLETED, "1 3", problem=EXAMPLE)
INVESTIGATION = Investigation([FAILURE], FAILURE, None, [], None, True, [])


def test_parts_are_in_order(tmp_path):
    location = Location((Step.OUTPUT,), "Evidence.")
    investigation = replace(INVESTIGATION, location=location, findings=[Finding(2, "message")])
    report = "\n".join(format_failure(investigation, "first\n  second", tmp_path))
    parts = (
        "Smallest failing input.*Actual output.*\nStep: .*\nLine 2: message\n  second\nDiagnosis"
    )
    assert re.match(parts, report, re.DOTALL)


@pytest.mark.parametrize(
    ("is_search_complete", "phrase"), [(True, "no catalogued mistake"), (False, "ran out of time")]
)
def test_unfinished_search_is_reported_as_such(tmp_path, is_search_complete, phrase):
    investigation = replace(INVESTIGATION, is_search_complete=is_search_complete)
    (line,) = (x for x in format_failure(investigation, "", tmp_path) if x.startswith("Diagnosis"))
    assert phrase in line


def test_crash_on_another_input_than_the_example_is_shown(tmp_path):
    crash = Run(Status.CRASHED, "", "IndexError", "crashed (exit status 1)", problem=EXAMPLE)
    lines = list(format_failure(replace(INVESTIGATION, runs=[FAILURE, crash]), "", tmp_path))
    assert "  IndexError" in lines
    assert lines[-1].startswith("Diagnosis: the program crashed (exit status 1) on 1 input (k = 2")


@pytest.mark.parametrize(("other_output", "has_advice"), [("", True), ("2 2", False)])
def test_stdout_is_suspected_only_if_no_run_has_output(other_output, has_advice):
    silent = replace(FAILURE, stdout="")
    facts = list_facts([silent, *[replace(FAILURE, stdout=other_output)] * 9], silent, list)
    assert ("stdout" in facts[0]) == has_advice


def test_no_diagnosis_has_the_syntax_of_a_language():
    catalogues = [levels.build_ordinary_level().catalogue.mistakes, mistakes.EDGE_MISTAKES]
    for catalogue in [*catalogues, mistakes.THRESHOLD_MISTAKES, mistakes.ROUNDING_MISTAKES]:
        for mistake in catalogue:
            assert not re.search(r"\w\(|[][]|//|\+[+=]|=>", mistake.description + mistake.fix)


def test_output_that_varies_is_reported():
    runner = Runner(create_python_program("import os; print(int.from_bytes(os.urandom(8)))"), 60)
    run = run_example(runner.program)
    (fact,) = list_facts([run], run, lambda problems: runner.run_until(problems, Deadline()))
    assert fact.startswith("The output varies between runs")


def test_crash_after_the_expected_output_is_stated_beside_it():
    run = Run(Status.CRASHED, "2 2", "", "crashed (exit status 1)", problem=EXAMPLE)
    assert (
        list(format_outputs(run))[-1] == "After this output, the program crashed (exit status 1)."
    )
