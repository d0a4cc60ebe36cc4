"""`solution.py` is an ordinary script that a judge, a notebook or a profiler can run."""

import io
import runpy
import shutil
import sys

import pytest

import solution
from support.datasets import SMALL_PROBLEM
from support.processes import SOLUTION_PATH, run_python


@pytest.mark.parametrize("text", [SMALL_PROBLEM, "\ufeff" + SMALL_PROBLEM.replace("\n", "\r")])
def test_runpy_uses_replaced_streams_and_exits_normally(text, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["solution.py"])
    monkeypatch.setattr(sys, "stdin", io.StringIO(text))
    monkeypatch.setattr(sys, "stdout", io.StringIO())
    with pytest.raises(SystemExit) as exit_info:
        runpy.run_path(str(SOLUTION_PATH), run_name="__main__")
    assert (exit_info.value.code, sys.stdout.getvalue()) == (0, "1 2\n")


@pytest.mark.parametrize("skipped_line", ["", "read by the caller\n"])
def test_main_reads_the_rest_of_a_text_wrapper(skipped_line, monkeypatch, capsys):
    stream = io.TextIOWrapper(io.BytesIO((skipped_line + SMALL_PROBLEM).encode()), encoding="ascii")
    if skipped_line:
        stream.readline()
    monkeypatch.setattr(sys, "stdin", stream)
    assert (solution.main([]), *capsys.readouterr()) == (0, "1 2\n", "")
    assert not stream.closed


def test_profiler_writes_its_report():
    stdout = run_python(["-m", "cProfile", SOLUTION_PATH], SMALL_PROBLEM).stdout
    assert stdout.startswith("1 2\n")
    assert "function calls" in stdout


def find_slow_imports(arguments, text=""):
    """Return the stdout of a Python command, and the slow modules that it imports."""
    outcome = run_python(["-I", "-S", "-X", "importtime", *arguments], text)
    modules = {line.rpartition("|")[2].strip() for line in outcome.stderr.splitlines()}
    slow_modules = {"argparse", "collections", "csv", "functools", "json", "re", "typing"}
    return outcome.stdout, modules & slow_modules


def test_file_works_alone_and_imports_csv_only_for_csv(tmp_path):
    path = shutil.copyfile(SOLUTION_PATH, tmp_path / "main.py")
    assert find_slow_imports([path], SMALL_PROBLEM) == ("1 2\n", set())
    _, csv_modules = find_slow_imports(["-c", "import csv"])
    assert "csv" in csv_modules
    assert find_slow_imports([path], SMALL_PROBLEM.replace(" ", ",")) == ("1 2\n", csv_modules)
