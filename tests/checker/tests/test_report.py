"""The report of a failure says nothing that misleads."""

import re
from dataclasses import replace

import pytest

from checker.analysis.hints import list_hints
from checker.analysis.investigation import Investigation, investigate_failure
from checker.analysis.location import Location, Step
from checker.cases import levels
from checker.cases.generators import generate_small_shift_problems
from checker.check import create_level_subject
from checker.execution.process import Status
from checker.execution.program import Run
from checker.execution.runner import Runner
from checker.report.text import format_failure, format_outputs
from checker.tests.support import EXAMPLE, create_python_program, run_example
from checker.toolchains.base import Finding
from checker.user_input import create_subject

FAILURE = Run(Status.COMPLETED, "1 3", problem=EXAMPLE)
INVESTIGATION = Investigation([FAILURE], FAILURE)


def test_parts_are_in_order(tmp_path):
    location = Location((Step.OUTPUT,), "Evidence.")
    investigation = replace(INVESTIGATION, location=location, findings=[Finding(2, "message")])
    report = "\n".join(format_failure(investigation, "first\n  second", tmp_path))
    parts = (
        "Smallest failing input.*Actual output.*\nStep: .*\nLine 2: message\n  second\nDiagnosis"
    )
    assert re.match(parts, report, re.DOTALL)


def test_complete_search_without_a_match_says_so(tmp_path):
    assert "no catalogued mistake" in list(format_failure(INVESTIGATION, "", tmp_path))[-1]


def test_time_limit_omits_the_parts_that_need_runs_and_says_so(create_faulty_runner, tmp_path):
    runner, level = create_faulty_runner("unsorted"), levels.build_ordinary_level()
    subject = create_level_subject(level, runner.run_problems(level.problems))
    lines = list(format_failure(investigate_failure(runner, subject, time_limit=0), "", tmp_path))
    assert not any(line.startswith("Step:") for line in lines)
    assert lines[-2].startswith("Diagnosis: ")
    assert lines[-1].endswith(" s. Omitted: a smaller input, the step, the hints.")


def test_search_that_runs_out_of_time_is_not_a_search_that_found_nothing(tmp_path):
    runner = Runner(create_python_program("print(1, 3)"), 60)
    investigation = investigate_failure(runner, create_subject(FAILURE), time_limit=0)
    report = "\n".join(format_failure(investigation, "", tmp_path))
    assert "Diagnosis:" not in report
    assert "Omitted: the diagnosis, " in report


def test_no_hint_rests_on_a_timeout():
    problem = next(generate_small_shift_problems())
    timeout = Run(Status.TIMED_OUT, problem=problem)
    crash = Run(Status.CRASHED, problem=problem)
    assert "shift" in list_hints([crash], crash, None)[-1]
    assert list_hints([timeout], timeout, None) == []


def test_crash_on_another_input_than_the_example_is_shown(tmp_path):
    crash = Run(Status.CRASHED, "", "IndexError", "crashed (exit status 1)", problem=EXAMPLE)
    lines = list(format_failure(replace(INVESTIGATION, runs=[FAILURE, crash]), "", tmp_path))
    assert "  IndexError" in lines
    assert lines[-1].startswith("Diagnosis: the program crashed (exit status 1) on 1 input (k = 2")


@pytest.mark.parametrize(("other_output", "has_advice"), [("", True), ("2 2", False)])
def test_stdout_is_suspected_only_if_no_run_has_output(other_output, has_advice):
    silent = replace(FAILURE, stdout="")
    hints = list_hints([silent, *[replace(FAILURE, stdout=other_output)] * 9], silent, None)
    assert ("stdout" in hints[0]) == has_advice


def test_output_that_varies_is_reported():
    runner = Runner(create_python_program("import os; print(int.from_bytes(os.urandom(8)))"), 60)
    run = run_example(runner.program)
    (hint,) = list_hints([run], run, runner)
    assert hint.startswith("The output varies between runs")


def test_crash_after_the_expected_output_is_stated_beside_it():
    run = Run(Status.CRASHED, "2 2", "", "crashed (exit status 1)", problem=EXAMPLE)
    assert (
        list(format_outputs(run))[-1] == "After this output, the program crashed (exit status 1)."
    )
