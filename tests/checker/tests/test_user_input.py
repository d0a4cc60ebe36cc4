"""`--solver-input`."""

import operator

import pytest

from checker.catalogue.model import Behavior, Failure, predict_output
from checker.check import Checker, Options
from checker.execution.process import StartError
from checker.problem import parse_problem
from checker.user_input import read_user_input

# Point 3 ties between the two centroids. By the rule it joins cluster 0: sizes 3 and 1.
TIED_TEXT = "2 4 1\n1 0 0 0\n3 0 0 0\n0 0 0 0\n2 0 0 0\n"


@pytest.fixture
def check_text(create_faulty_runner, tmp_path, capsys):
    def check(flags, text):
        checker = Checker(create_faulty_runner(flags), Options(60, False, tmp_path))
        return checker.check_input(parse_problem(text)), capsys.readouterr().out

    return check


def test_file_is_read_as_the_solver_reads_it(tmp_path):
    path = tmp_path / "test.txt"
    path.write_text(f"示例\n{TIED_TEXT}输出\n1 3", encoding="utf-8-sig", newline="\r\n")
    assert read_user_input(str(path)) == parse_problem(TIED_TEXT)


@pytest.mark.parametrize(
    ("data", "message"),
    [(None, "test.txt"), (b"2 4 1\n1 0 0 0\n", "expected 4 rows"), (b"\xbe\xdb", "as UTF-8")],
)
def test_unreadable_file_is_one_line(tmp_path, data, message):
    if data:
        (tmp_path / "test.txt").write_bytes(data)
    with pytest.raises(StartError, match=f"^--solver-input: .*{message}"):
        read_user_input(str(tmp_path / "test.txt"))


def test_verdict_is_that_of_the_input_alone(check_text):
    status, report = check_text("manhattan", TIED_TEXT)
    assert status == 0
    assert "Only this input was run" in report


def test_failure_gets_the_whole_report(check_text):
    status, report = check_text("tie-to-last", TIED_TEXT)
    assert status == 1
    assert "Expected output: 1 3\nActual output:   2 2\nVerdict: wrong\n" in report
    assert "\nStep: assignment. " in report
    assert "\nDiagnosis: a tie goes to the last index." in report


def test_large_input_is_solved_and_reduced(check_text):
    rows = (f"{100 * (index % 3) + index % 7} 0 0 0" for index in range(1500))
    status, report = check_text("at-most-1000-points", "\n".join(["3 1500 9", *rows]))
    assert status == 1
    assert "Expected output: 500 500 500\n" in report
    assert 1000 < int(report.partition("):\n")[2].split()[1]) < 1500


def test_model_that_never_converges_is_bounded(monkeypatch):
    monkeypatch.setattr("checker.catalogue.model.MAX_DISTANCE_COUNT", 1000)
    farthest = Behavior(is_nearer=operator.gt, initial_minimum=-1)
    problem = parse_problem(TIED_TEXT)._replace(n=10**9)
    assert predict_output(farthest, problem).output is Failure.UNDEFINED
