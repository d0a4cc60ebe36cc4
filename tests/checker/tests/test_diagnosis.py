"""The diagnosis names the mistakes of a C program, and none that the program does not have."""

import re
from dataclasses import replace

import pytest

from checker import levels
from checker.check import Checker
from checker.diagnosis import diagnose_runs
from checker.mistakes import EDGE_MISTAKES, ORDINARY_MISTAKES
from checker.problem import compute_expected_output

# The flags of faulty.c, and a phrase from the description of each mistake that they select.
ORDINARY_CASES = {
    "swap": ["swapped"],
    "integer-input": ["read as integers"],
    "last-points": ["not the first k"],
    "alias-points": ["alias the first k"],
    "manhattan": ["Manhattan"],
    "square-of-sum": ["before they are squared"],
    "three-axes": ["coordinate is missing"],
    "integer-distance": ["distance is truncated"],
    "farthest": ["farthest"],
    "minimum-0": ["counted in one cluster"],
    "online": ["during the assignment"],
    "shared-sums": ["one row of sums"],
    "shared-mean": ["centroids share one row"],
    "shared-members": ["one list of members"],
    "keep-sums": ["sums are not reset"],
    "keep-counts": ["counts are not reset"],
    "keep-sums keep-counts": ["neither the sums nor"],
    "integer-mean": ["integer division"],
    "two-decimals": ["two decimals"],
    "divide-by-m": ["divided by m"],
    "round-too-few": ["too few"],
    "final-assignment": ["one more assignment"],
    "ignore-n": ["n is ignored"],
    "one-round": ["only round 1"],
    "two-rounds": ["after round 2"],
    "last-shift": ["a single centroid"],
    "equal-sizes": ["sizes repeat"],
    "integer-shift": ["still moving"],
    "unsorted": ["not sorted"],
    "descending": ["descending"],
    "string-sort": ["as strings"],
    "set": ["only once"],
    "no-spaces": ["separate integers"],
    "prompt": ["extra text"],
    # Deviations of later levels do not hide a mistake.
    "unsorted float tie-to-last minimum-1e9": ["not sorted"],
    "shared-sums empty-crashes sqrt-shift": ["one row of sums"],
    "keep-sums empty-crashes": ["sums are not reset"],
}
EDGE_CASES = {
    "tie-to-last": ["last index"],
    "tie-stays": ["stays in its old"],
    "empty-to-zero": ["reset to zero"],
    "empty-to-nan": ["0 / 0"],
    "empty-crashes": ["crashes when"],
    "omit-zeros": ["zero sizes"],
    "equal-labels": ["initial 0"],
    "minimum-1e9": ["initial minimum"],
    "threshold-1e-6": ["larger threshold"],
    "sqrt-shift": ["not squared"],
    "sum-shifts": ["summed"],
    "no-threshold float": ["no threshold"],
    "tie-to-last minimum-1e9 sqrt-shift float": ["last index", "minimum", "not squared"],
}


@pytest.fixture
def check_flags(build_faulty_program, tmp_path, capsys):
    """A function that returns the exit status and the report for faulty.c with some flags."""

    def check(flags, is_strict=False):
        status = Checker(build_faulty_program(flags), tmp_path, tmp_path).check_levels(is_strict)
        return status, capsys.readouterr().out

    return check


@pytest.mark.parametrize("flags", [*ORDINARY_CASES, *EDGE_CASES])
def test_mistake_is_named(build_faulty_program, flags):
    level = levels.build_edge_level() if flags in EDGE_CASES else levels.build_ordinary_level()
    runs = list(build_faulty_program(flags).run_problems(level.problems))
    mistakes = diagnose_runs(runs, level).mistakes
    for mistake, phrase in zip(mistakes, (ORDINARY_CASES | EDGE_CASES)[flags], strict=True):
        assert phrase in mistake.description


def test_every_mistake_of_the_first_two_levels_has_a_case():
    phrases = [phrase for case in (ORDINARY_CASES | EDGE_CASES).values() for phrase in case]
    for mistake in ORDINARY_MISTAKES + EDGE_MISTAKES:
        assert any(phrase in mistake.description for phrase in phrases), mistake.description


def test_mistake_needs_every_output_and_three_wrong_ones(build_faulty_program):
    level = levels.build_edge_level()
    runs = build_faulty_program("omit-zeros").run_problems(level.problems)
    *failures, last = [run for run in runs if run.has_failed]
    passing = replace(last, stdout=" ".join(compute_expected_output(last.problem)))
    assert diagnose_runs(failures[:3], level) is not None
    assert diagnose_runs(failures[:2], level) is None
    assert diagnose_runs([*failures, passing], level) is None


def test_correct_program_passes_without_a_note(check_flags):
    status, report = check_flags("", is_strict=True)
    assert status == 0
    assert report.endswith("Verdict: passed\n")


@pytest.mark.parametrize(
    ("flags", "note"),
    [
        ("float", "(single precision)"),
        ("fma", "(fused multiply-add)"),
        ("sqrt", "(unsquared distances"),
        ("epsilon", "(distances compared with an epsilon)"),
        ("reciprocal", "(a mean that is not one sum"),
    ],
)
def test_harmless_deviation_is_a_note(check_flags, flags, note):
    status, report = check_flags(flags)
    assert status == 0
    assert note in report.partition("Verdict: passed\nNote:")[2]
    assert "Diagnosis:" not in report


def test_note_is_a_failure_in_strict_mode(check_flags):
    status, report = check_flags("fma", is_strict=True)
    assert status == 1
    assert "Expected output:" in report


def test_uncatalogued_mistake_gets_its_first_wrong_round(check_flags):
    status, report = check_flags("chebyshev")
    assert status == 1
    assert "Diagnosis: no catalogued mistake matches" in report
    assert "first diverges in round 1," in report
    assert "Expected labels of round 1: 0 1 " in report


def test_uncatalogued_edge_mistake_gets_the_condition_of_its_failures(check_flags):
    _, report = check_flags("empty-to-first-point")
    assert "Verdict: wrong on edge cases (every ordinary input passed)" in report
    assert "Diagnosis: no catalogued mistake matches" in report
    assert "Every failing input has an empty cluster" in report


def test_crash_on_many_points_is_shrunk_and_truncated(check_flags):
    _, report = check_flags("at-most-100-points")
    assert "Diagnosis: the program crashed (exit status 3)." in report
    omitted_row_count = int(re.search(r"\.\.\. \((\d+) more lines\)", report)[1])
    assert 100 < 20 + omitted_row_count < 120
    assert "Of the inputs of this level, exactly those with m >= 120 fail." in report
