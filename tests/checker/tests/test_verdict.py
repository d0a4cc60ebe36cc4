"""The verdict, its exit status and its notes."""

import pytest

from checker import check
from checker.check import Checker, Options
from checker.execution.runner import Runner
from checker.tests.support import EXAMPLE, create_python_program


def test_correct_program_passes_without_a_note(check_flags):
    status, report = check_flags("", is_strict=True)
    assert status == 0
    assert report.endswith("Verdict: passed\n")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("float", "single precision"),
        ("fma", "fused multiply-add"),
        ("sqrt", "unsquared distances"),
        ("epsilon", "distances compared with an epsilon"),
        ("reciprocal", "a mean that is not one sum"),
        ("threshold-1e-6", "a threshold of 1e-6"),
        ("sqrt-shift", "the shift is not squared"),
        ("sum-shifts", "the shifts are summed"),
        ("no-threshold", "no threshold"),
    ],
)
def test_harmless_deviation_is_a_note(check_flags, flags, cause):
    status, report = check_flags(flags)
    assert status == 0
    assert cause in report.partition("Verdict: passed\nNote:")[2]
    assert "Diagnosis:" not in report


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
    assert "Diagnosis: the sizes are not sorted." in report
    assert "Diagnosis: the program timed out after 1 s on 1 input (k = 8, m = 200," in report


def test_hang_in_one_topic_hides_no_other_note(check_flags):
    status, report = check_flags("hang-at-0-rounds at-most-1000-points", timeout=1)
    assert status == 0
    assert "with m above 200: it crashed (exit status 3)." in report
    assert "with n = 0: it timed out after 1 s." in report


@pytest.mark.parametrize(("is_strict", "status"), [(False, 0), (True, 1)])
def test_slow_run_gets_a_note(monkeypatch, tmp_path, capsys, is_strict, status):
    monkeypatch.setattr(check, "JUDGE_SECONDS", 0.1)
    runner = Runner(create_python_program("import time; time.sleep(0.1); print(2, 2)"), 60)
    list(runner.run_level([EXAMPLE], 60))
    assert Checker(runner, Options(60, is_strict, tmp_path)).report_pass([], []) == status
    assert " s, with m = 4. The judge allows 2 s" in capsys.readouterr().out


def test_unwritable_directory_loses_no_report(create_faulty_runner, tmp_path, capsys):
    (tmp_path / "build").touch()  # a file, since root can write to a read-only directory
    options = Options(60, False, tmp_path / "build")
    assert Checker(create_faulty_runner("unsorted"), options).check_levels() == 1
    report = capsys.readouterr().out
    assert "Smallest failing input (cannot write " in report
    assert "Diagnosis: the sizes are not sorted." in report
