"""`--solver-input`."""

import operator

import pytest

import reference
from checker.cases.rounds import list_rounds
from checker.catalogue.mistakes import EDGE_MISTAKES
from checker.catalogue.model import Abnormality, Behavior, predict_output
from checker.check import Checker, Options
from checker.errors import OptionError
from checker.problem import Problem, parse_problem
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
    with pytest.raises(OptionError, match=f"^--solver-input: .*{message}"):
        read_user_input(str(tmp_path / "test.txt"))


@pytest.mark.parametrize("text", ["", "1.5 2 3 4\n"])
def test_error_advises_no_option_of_the_solver(tmp_path, text):
    (tmp_path / "test.txt").write_text(text)
    with pytest.raises(OptionError, match="k m n") as error:
        read_user_input(str(tmp_path / "test.txt"))
    assert "-k" not in str(error.value)


def test_step_is_that_of_the_input_and_not_of_another_fault(check_text):
    _, report = check_text("unsorted one-round", TIED_TEXT)
    assert "\nStep: output. The sizes are not in ascending order.\n" in report


def test_large_input_is_solved_for_one_round_beyond_n():
    problem = Problem.from_rows(([index] for index in range(3000)), 2, 2)
    assert reference.kmeans(problem.points, 2).rounds > 3
    assert len(list_rounds(problem)) == 3


def test_verdict_is_that_of_the_input_alone(check_text):
    status, report = check_text("manhattan", TIED_TEXT)
    assert status == 0
    assert "Only this input was run" in report


def test_failure_gets_the_whole_report(check_text):
    status, report = check_text("tie-to-last", TIED_TEXT)
    assert status == 1
    assert "Expected output: 1 3\nActual output:   2 2\nVerdict: wrong\n" in report
    assert "\nStep: assignment. " in report
    assert f"\nDiagnosis: {EDGE_MISTAKES['tie-to-last'].description}." in report


def test_large_input_is_solved_and_reduced(check_text):
    rows = (f"{100 * (index % 3) + index % 7} 0 0 0" for index in range(1500))
    status, report = check_text("at-most-1000-points", "\n".join(["3 1500 9", *rows]))
    assert status == 1
    assert "Expected output: 500 500 500\n" in report
    assert 1000 < int(report.partition("):\n")[2].split()[1]) < 1500


def test_diagnosis_from_a_level_hides_no_crash_on_a_large_input(check_text):
    rows = (f"{100 * (index % 3)} 0 0 0" for index in range(1500))
    _, report = check_text("at-most-1000-points unsorted", "\n".join(["3 1500 9", *rows]))
    assert "Diagnosis: the program crashed (exit status 3) on 1 input." in report


def test_model_that_never_converges_is_bounded(monkeypatch):
    monkeypatch.setattr("checker.catalogue.model.MAX_DISTANCE_COUNT", 1000)
    farthest = Behavior(is_nearer=operator.gt, initial_minimum=-1)
    problem = parse_problem(TIED_TEXT)._replace(n=10**9)
    assert predict_output(farthest, problem).output is Abnormality.UNDEFINED
