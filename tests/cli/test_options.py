"""The command-line arguments."""

import json
import os

import pytest

import reference
from support import datasets
from support.processes import SAMPLE_DIRECTORY, assert_rejected, run_solution
from support.readers import run_main

POINTS = datasets.generate_points("uniform", 200, 3)
PROBLEM = datasets.format_problem(POINTS, 3, 4)
TABLE = PROBLEM.partition("\n")[2]


def test_file_argument_replaces_standard_input():
    assert run_solution(PROBLEM, SAMPLE_DIRECTORY / "example.in") == (0, "2 2\n", "")


def test_input_is_utf_8_whatever_the_locale():
    environment = {**os.environ, "PYTHONIOENCODING": "gbk"}
    text = "输入：\n" + (SAMPLE_DIRECTORY / "example.in").read_text().replace(" ", "，")
    assert run_solution(text, env=environment) == (0, "2 2\n", "")


def test_unreadable_file_is_rejected(tmp_path):
    assert_rejected(run_main("", tmp_path / "no\nsuch"), "No such file|Invalid argument")
    assert_rejected(run_main("", tmp_path), "directory|denied")


@pytest.mark.parametrize(
    ("text", "arguments", "max_rounds", "tolerance", "expected_rounds"),
    [
        (PROBLEM, "", 4, 1e-8, 4),
        (PROBLEM, "-n 0", 0, 1e-8, 0),
        (PROBLEM, "-n 6", 6, 1e-8, 6),
        (PROBLEM, "--tolerance 0.01", 4, 0.01, 2),
        (TABLE, "-k 3 --tolerance 0", 300, 0, 300),
        (TABLE, "-k 3 -n 2", 2, 1e-8, 2),
    ],
    ids=lambda value: str(value)[:20],
)
def test_json_matches_the_reference(text, arguments, max_rounds, tolerance, expected_rounds):
    outcome = run_main(text, "--json", *arguments.split())
    assert (outcome.status, outcome.stderr) == (0, "")
    actual = json.loads(outcome.stdout)
    expected = reference.kmeans(POINTS, 3, max_rounds, tolerance=tolerance)._asdict()
    assert expected["rounds"] == expected_rounds
    assert set(actual) == {*expected, "within_ss", "between_ss"}
    assert {name: actual[name] for name in expected} == json.loads(json.dumps(expected))


def test_json_is_valid_at_the_largest_values():
    stdout = run_main("1e150 -1e150\n-1e150 1e150\n" * 200, "-k", 1, "--json").stdout
    assert json.loads(stdout, parse_constant=pytest.fail)["within_ss"] == pytest.approx([8e302])


def test_tolerance_reproduces_the_unsquared_stop_rule():
    sample = (SAMPLE_DIRECTORY / "shift-is-squared.in").read_text()
    assert run_main(sample).stdout == "2 3\n"
    assert run_main(sample, "--tolerance", "1e-16").stdout == "1 4\n"


def test_header_options_select_the_first_point():
    table = "2020,2021\n1,1\n2,2\n9,9\n"
    assert run_main(table, "-k", 2, "--header") == (0, "1 2\n", "")
    assert run_main(table, "-k", 2, "--no-header") == (0, "1 3\n", "")


def test_trace_reports_each_round():
    results = [reference.kmeans(POINTS, 3, rounds) for rounds in range(1, 5)]
    lines = [
        f"round {r.rounds}: sizes {' '.join(map(str, r.sizes))} shift {r.shift}\n" for r in results
    ]
    stdout = " ".join(map(str, sorted(results[-1].sizes))) + "\n"
    assert run_main(PROBLEM, "--trace") == (0, stdout, "".join(lines))


def test_help_lists_the_formats_the_arguments_and_an_example():
    outcome = run_main("", "--help")
    assert (outcome.status, outcome.stderr) == (0, "")
    options = ["-k K", "-n N", "--columns LIST", "--header", "--no-header", "--tolerance T"]
    for text in ["k m n", "CSV", "FILE", *options, "--json", "--trace", "example"]:
        assert text in outcome.stdout


@pytest.mark.parametrize(
    ("arguments", "pattern"),
    [
        ("-k 0", "k must"),
        ("-k 201", "k must .* m = 200"),
        ("-k two", "-k: invalid int"),
        ("-k 3 -n -1", "n .* must"),
        ("-k 3 --tolerance nan", "tolerance must"),
        ("-k 3 --tolerance -1", "tolerance must"),
        ("--columns 1", "require -k"),
        ("--no-header", "require -k"),
        ("--verbose", "unrecognized"),
    ],
)
def test_invalid_argument_is_rejected(arguments, pattern):
    assert_rejected(run_main(TABLE, *arguments.split()), pattern)
