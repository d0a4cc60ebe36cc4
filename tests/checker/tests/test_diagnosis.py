"""The diagnosis names the mistakes of a C program, and none that the program does not have."""

from dataclasses import replace

import pytest

from checker.analysis.diagnosis import diagnose_runs
from checker.cases import levels
from checker.catalogue.mistakes import EDGE_MISTAKES, ORDINARY_MISTAKES
from checker.problem import compute_expected_output

# The flags of faulty.c, and the identifiers of the mistakes that they select.
ORDINARY_CASES = {
    "swap": "swapped-m-n",
    "integer-input": "integer-input",
    "last-points": "wrong-start",
    "alias-points": "overwritten-points",
    "manhattan": "manhattan",
    "square-of-sum": "square-of-sum",
    "three-axes": "missing-axis",
    "integer-distance": "integer-distance",
    "farthest": "farthest",
    "minimum-0": "one-cluster",
    "online": "online-update",
    "shared-sums": "shared-sums",
    "shared-mean": "shared-centroid",
    "shared-members": "shared-members",
    "keep-sums": "stale-sums",
    "keep-counts": "stale-counts",
    "keep-sums keep-counts": "stale-sums-and-counts",
    "integer-mean": "integer-mean",
    "two-decimals": "rounded-mean",
    "divide-by-m": "divided-by-m",
    "round-too-few": "too-few-rounds",
    "final-assignment": "too-many-rounds",
    "ignore-n": "ignored-n",
    "one-round": "one-round",
    "two-rounds": "two-rounds",
    "last-shift": "single-shift",
    "equal-sizes": "equal-sizes",
    "integer-shift": "far-stop",
    "unsorted": "unsorted",
    "descending": "descending",
    "string-sort": "string-order",
    "set": "distinct-sizes",
    "no-spaces": "joined-sizes",
    "one-per-line": "one-per-line",
    "prompt": "extra-text",
    # Deviations of later levels do not hide a mistake.
    "unsorted float tie-to-last minimum-1e9": "unsorted",
    "shared-sums empty-crashes sqrt-shift": "shared-sums",
    "keep-sums empty-crashes": "stale-sums",
}
EDGE_CASES = {
    "tie-to-last": "tie-to-last",
    "tie-stays": "tie-stays",
    "empty-to-zero": "empty-to-zero",
    "empty-to-nan": "empty-dropped",
    "empty-crashes": "empty-crashes",
    "omit-zeros": "omitted-zeros",
    "equal-labels": "equal-labels",
    "minimum-1e9": "small-minimum",
    "threshold-1e-4": "threshold-1e-4",
    "tie-to-last minimum-1e9 omit-zeros sqrt-shift float": (
        "tie-to-last omitted-zeros small-minimum"
    ),
}


def diagnose_level(runs, level):
    return diagnose_runs(runs, level.catalogue)


@pytest.mark.parametrize("flags", [*ORDINARY_CASES, *EDGE_CASES])
def test_mistake_is_named(create_faulty_runner, flags):
    level = levels.build_edge_level() if flags in EDGE_CASES else levels.build_ordinary_level()
    runs = create_faulty_runner(flags).run_problems(level.problems)
    identifiers = (ORDINARY_CASES | EDGE_CASES)[flags].split()
    assert diagnose_level(runs, level).mistakes == tuple(
        map(level.catalogue.mistakes.get, identifiers)
    )


def test_every_mistake_of_the_first_two_levels_has_a_case():
    assert {*ORDINARY_MISTAKES, *EDGE_MISTAKES} <= {*ORDINARY_CASES.values(), *EDGE_CASES.values()}


def test_mistake_needs_every_output_and_three_wrong_ones(create_faulty_runner):
    level = levels.build_edge_level()
    runs = create_faulty_runner("omit-zeros").run_problems(level.problems)
    *failures, last = [run for run in runs if run.has_failed]
    passing = replace(last, stdout=" ".join(compute_expected_output(last.problem)))
    assert diagnose_level(failures[:3], level) is not None
    assert diagnose_level(failures[:2], level) is None
    assert diagnose_level([*failures, passing], level) is None
