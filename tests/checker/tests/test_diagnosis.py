"""The diagnosis names the mistakes of a C program, and none that the program does not have."""

from dataclasses import replace

import pytest

from checker.analysis.diagnosis import diagnose_runs
from checker.cases import levels
from checker.catalogue.mistakes import EDGE_MISTAKES, ORDINARY_MISTAKES
from checker.execution.runner import Deadline
from checker.problem import compute_expected_output

# The flags of faulty.c, and a phrase from the description of each mistake that they select.
ORDINARY_CASES = {
    "swap": ["swapped"],
    "integer-input": ["read as integers"],
    "last-points": ["not the first k"],
    "alias-points": ["overwrites the first k"],
    "manhattan": ["Manhattan"],
    "square-of-sum": ["before they are squared"],
    "three-axes": ["coordinate is missing"],
    "integer-distance": ["distance is truncated"],
    "farthest": ["farthest"],
    "minimum-0": ["counted in one cluster"],
    "online": ["during the assignment"],
    "shared-sums": ["include all the points"],
    "shared-mean": ["from round 2 on"],
    "shared-members": ["every size is m"],
    "keep-sums": ["sums are not reset"],
    "keep-counts": ["counts are not reset"],
    "keep-sums keep-counts": ["neither the sums nor"],
    "integer-mean": ["loses its fraction"],
    "two-decimals": ["two decimals"],
    "divide-by-m": ["divided by m"],
    "round-too-few": ["too few"],
    "final-assignment": ["one more assignment"],
    "ignore-n": ["n is ignored"],
    "one-round": ["only round 1"],
    "two-rounds": ["rounds 1 and 2"],
    "last-shift": ["a single centroid"],
    "equal-sizes": ["sizes repeat"],
    "integer-shift": ["still moving"],
    "unsorted": ["not sorted"],
    "descending": ["descending"],
    "string-sort": ["as strings"],
    "set": ["only once"],
    "no-spaces": ["separate integers"],
    "one-per-line": ["line of its own"],
    "prompt": ["extra text"],
    # Deviations of later levels do not hide a mistake.
    "unsorted float tie-to-last minimum-1e9": ["not sorted"],
    "shared-sums empty-crashes sqrt-shift": ["include all the points"],
    "keep-sums empty-crashes": ["sums are not reset"],
}
EDGE_CASES = {
    "tie-to-last": ["last index"],
    "tie-stays": ["stays in its old"],
    "empty-to-zero": ["reset to zero"],
    "empty-to-nan": ["0 / 0"],
    "empty-crashes": ["without output when"],
    "omit-zeros": ["zero sizes"],
    "equal-labels": ["initial 0"],
    "minimum-1e9": ["initial minimum"],
    "threshold-1e-4": ["threshold of 1e-4"],
    "tie-to-last minimum-1e9 omit-zeros sqrt-shift float": ["last index", "zero sizes", "minimum"],
}


def diagnose_level(runs, level):
    return diagnose_runs(runs, level.catalogue, Deadline())


@pytest.mark.parametrize("flags", [*ORDINARY_CASES, *EDGE_CASES])
def test_mistake_is_named(create_faulty_runner, flags):
    level = levels.build_edge_level() if flags in EDGE_CASES else levels.build_ordinary_level()
    runs = list(create_faulty_runner(flags).run_level(level.problems, 60))
    mistakes = diagnose_level(runs, level).mistakes
    for mistake, phrase in zip(mistakes, (ORDINARY_CASES | EDGE_CASES)[flags], strict=True):
        assert phrase in mistake.description


def test_every_mistake_of_the_first_two_levels_has_a_case():
    phrases = [phrase for case in (ORDINARY_CASES | EDGE_CASES).values() for phrase in case]
    for mistake in ORDINARY_MISTAKES + EDGE_MISTAKES:
        assert any(phrase in mistake.description for phrase in phrases), mistake.description


def test_mistake_needs_every_output_and_three_wrong_ones(create_faulty_runner):
    level = levels.build_edge_level()
    runs = create_faulty_runner("omit-zeros").run_level(level.problems, 60)
    *failures, last = [run for run in runs if run.has_failed]
    passing = replace(last, stdout=" ".join(compute_expected_output(last.problem)))
    assert diagnose_level(failures[:3], level) is not None
    assert diagnose_level(failures[:2], level) is None
    assert diagnose_level([*failures, passing], level) is None


def test_search_that_runs_out_of_time_is_not_a_search_that_found_nothing(create_faulty_runner):
    level = levels.build_ordinary_level()
    runs = list(create_faulty_runner("chebyshev").run_level(level.problems, 60))
    with pytest.raises(TimeoutError):
        diagnose_runs(runs, level.catalogue, Deadline.from_seconds(0))
