"""The inputs have the properties of their level, and expose each mistake of that level."""

import math
import re

import pytest

import reference
from checker.cases import generators, levels
from checker.catalogue.mistakes import ROUNDING_MISTAKES, THRESHOLD_MISTAKES
from checker.catalogue.model import RULE, predict_output
from checker.problem import compute_expected_output, format_problem, parse_problem

ORDINARY, EDGE = levels.build_ordinary_level(), levels.build_edge_level()
ALL_LEVELS = [ORDINARY, EDGE, *levels.build_topics()]
ALL_PROBLEMS = [problem for level in ALL_LEVELS for problem in level.problems]


def test_ordinary_inputs_are_like_the_judges_and_well_conditioned():
    for points, k, n in ORDINARY.problems:
        assert 15 <= len(points) <= 200 and 2 <= k <= 8 and 1 <= n <= 1000
        assert all(x == round(x, 2) for point in points for x in point)
        centroids = points[:k]
        for _ in range(reference.kmeans(points, k, n).rounds):
            for point in points:
                least, second, *_ = sorted(math.dist(point, c) ** 2 for c in centroids)
                assert second > least * 1.0001
            result = reference.kmeans(points, k, 1, start=centroids)
            assert all(result.sizes) and (result.shift == 0 or result.shift > 1e-3)
            centroids = result.centroids


def test_edge_cases_span_the_statement_and_stay_within_it():
    assert all(p.n >= 1 and p.m <= 200 and p.magnitude <= 1e6 for p in EDGE.problems)
    assert any(p.k == 1 for p in EDGE.problems)
    assert any(p.k == p.m for p in EDGE.problems)
    assert any(p.magnitude > 9e5 for p in EDGE.problems)


def test_edge_cases_are_members_of_their_level():
    assert all(map(levels.is_edge_case, EDGE.problems))


def test_cluster_is_empty_at_each_position_while_others_move_and_fills_later():
    events = set()
    for points, k, n in (problem for problem in EDGE.problems if problem.k == 3):
        sizes = [reference.kmeans(points, k, limit).sizes for limit in range(1, n + 1)[:6]]
        for position, history in enumerate(zip(*sizes, strict=True)):
            empty_rounds = [tuple(each) for each in sizes if not each[position]]
            if len(set(empty_rounds)) > 1 and history[-1]:
                events.add((position, "later" if history[0] else "start"))
    # Cluster 0 wins the tie for its own starting point.
    assert events == {(1, "start"), (2, "start"), (0, "later"), (1, "later"), (2, "later")}


def test_no_unlikely_deviation_changes_an_ordinary_or_edge_output():
    for variant in levels.list_variants(ROUNDING_MISTAKES | THRESHOLD_MISTAKES):
        assert not any(levels.is_exposed(variant, p) for p in ORDINARY.problems + EDGE.problems)


def test_no_edge_mistake_changes_an_ordinary_output():
    for variant in levels.list_variants(EDGE.catalogue.mistakes):
        assert not any(levels.is_exposed(variant, p) for p in ORDINARY.problems if p.m < 50)


def test_every_sample_is_in_one_level():
    assert {ALL_PROBLEMS.count(sample) for sample in generators.read_samples()} == {1}


def test_inputs_are_plain_decimals_that_read_back():
    for problem in ALL_PROBLEMS:
        text = format_problem(problem)
        assert re.fullmatch(r"[-0-9. \n]+", text)
        assert parse_problem(text) == problem


@pytest.mark.parametrize("level", ALL_LEVELS[:4], ids=["ordinary", "edge", "rounding", "threshold"])
def test_model_without_mistakes_agrees_with_the_reference(level):
    for problem in level.problems:
        assert predict_output(RULE, problem).output == compute_expected_output(problem)
