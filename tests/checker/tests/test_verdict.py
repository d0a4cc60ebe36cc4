"""The verdict, its exit status and its notes."""

from dataclasses import replace

import pytest

from checker import check
from checker.catalogue.mistakes import ORDINARY_MISTAKES, ROUNDING_MISTAKES, THRESHOLD_MISTAKES
from checker.check import Checker, Options
from checker.execution.program import Program
from checker.execution.runner import Runner
from checker.tests.support import EXAMPLE, PROGRAM_DIRECTORY, create_python_program

DEVIATIONS = ROUNDING_MISTAKES | THRESHOLD_MISTAKES


def test_correct_program_passes_without_a_note(check_flags):
    status, report = check_flags("", is_strict=True)
    assert status == 0
    assert report.endswith("Verdict: passed\n")


@pytest.mark.parametrize(
    ("flags", "identifier"),
    [
        ("float", "single-precision"),
        ("fma", "fused-multiply-add"),
        ("sqrt", "unsquared-distance"),
        ("epsilon", "epsilon"),
        ("reciprocal", "other-mean"),
        ("threshold-1e-6", "threshold-1e-6"),
        ("sqrt-shift", "unsquared-shift"),
        ("sum-shifts", "summed-shifts"),
        ("no-threshold", "no-threshold"),
    ],
)
def test_harmless_deviation_is_a_note(check_flags, flags, identifier):
    status, report = check_flags(flags)
    assert status == 0
    assert DEVIATIONS[identifier].description in report.partition("Verdict: passed\nNote:")[2]
    assert "Diagnosis:" not in report


def test_sum_in_reverse_order_is_not_named_as_another_arithmetic(check_flags):
    assert "inputs that rounding decides. " in check_flags("reverse-axes")[1]


def test_long_double_is_not_named_as_another_arithmetic(create_source_toolchain, tmp_path, capsys):
    source = (PROGRAM_DIRECTORY / "faulty.c").read_text().replace("double", "long double")
    toolchain = create_source_toolchain("main.c", source.replace("%lf", "%Lf"))
    Checker(Runner(toolchain.build_program(), 60), Options(60, False, tmp_path)).check_levels()
    report = capsys.readouterr().out
    assert "Verdict: passed" in report
    assert not any(mistake.description in report for mistake in DEVIATIONS.values())


@pytest.mark.parametrize(
    "flags",
    [
        *["break-at-empty", "stop-at-emptied", "empty-to-start", "first-empty-to-zero"],
        *["last-empty-to-zero", "empty-loses-axis", "empty-truncates", "one-zero"],
        "refill-adds-centroid",
    ],
)
def test_uncatalogued_fault_at_an_empty_cluster_fails(check_flags, flags):
    status, report = check_flags(flags)
    assert status == 1
    assert "Verdict: wrong on edge cases" in report
    assert "Diagnosis: no catalogued mistake" in report
    assert "Hint: Every failing input has an empty cluster." in report


def test_report_is_the_same_for_a_slow_program_and_any_worker_count(check_flags, monkeypatch):
    expected = check_flags("final-assignment")
    run_problem = Program.run_problem

    def run_slowly(*arguments, **options):
        return replace(run_problem(*arguments, **options), seconds=1.5)

    monkeypatch.setattr(Program, "run_problem", run_slowly)
    monkeypatch.setattr("checker.execution.runner.WORKER_COUNT", 3)
    assert check_flags("final-assignment") == expected


def test_stop_threshold_is_a_failure_in_strict_mode(check_flags):
    status, report = check_flags("sqrt-shift", is_strict=True)
    assert status == 1
    assert "Expected output:" in report


def test_empty_cluster_is_an_edge_case_that_huawei_excludes(check_flags):
    status, report = check_flags("empty-crashes sqrt-shift")
    assert status == 1
    assert "Verdict: wrong on edge cases (every ordinary input passed)" in report
    assert "Huawei's excludes it" in report


def test_timeout_hides_no_other_mistake(check_flags):
    status, report = check_flags("unsorted hang-at-200-points", timeout=1)
    assert status == 1
    assert ORDINARY_MISTAKES["unsorted"].description in report
    assert "Diagnosis: the program timed out after 1 s on 1 input (k = 8, m = 200," in report


def test_n_of_0_is_run_only_in_strict_mode(check_flags):
    assert check_flags("hang-at-0-rounds")[1].endswith("Verdict: passed\n")


def test_timeout_gets_no_hint(check_flags):
    _, report = check_flags("hang-at-empty", timeout=0.5)
    assert "Diagnosis: the program timed out after 0.5 s on 4 inputs." in report
    assert "Hint:" not in report


def test_hang_in_one_topic_hides_no_other_note(check_flags):
    status, report = check_flags("hang-at-0-rounds at-most-1000-points", is_strict=True, timeout=1)
    assert status == 1
    assert "Verdict: passed" in report
    assert "with m above 200: it crashed (exit status 3)." in report
    assert "with n = 0: it timed out after 1 s." in report


@pytest.mark.parametrize(("is_strict", "status"), [(False, 0), (True, 1)])
def test_slow_run_gets_a_note(monkeypatch, tmp_path, capsys, is_strict, status):
    monkeypatch.setattr(check, "JUDGE_SECONDS", 0.1)
    runner = Runner(create_python_program("import time; time.sleep(0.1); print(2, 2)"), 60)
    runner.run_problems([EXAMPLE])
    assert Checker(runner, Options(60, is_strict, tmp_path)).report_pass([], []) == status
    assert " s, with m = 4. The judge allows 2 s" in capsys.readouterr().out


def test_unwritable_directory_loses_no_report(create_faulty_runner, tmp_path, capsys):
    (tmp_path / "build").touch()  # a file, since root can write to a read-only directory
    options = Options(60, False, tmp_path / "build")
    assert Checker(create_faulty_runner("unsorted"), options).check_levels() == 1
    report = capsys.readouterr().out
    assert "Smallest failing input (cannot write " in report
    assert ORDINARY_MISTAKES["unsorted"].description in report
