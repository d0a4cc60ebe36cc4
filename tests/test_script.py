"""`solution.py` is an ordinary script that a judge, a notebook or a profiler can run."""

import io
import runpy
import shutil
import subprocess
import sys

import pytest

import solution
from support.processes import SOLUTION_PATH

PROBLEM = "2 3 9\n0 0 0 0\n9 9 9 9\n1 0 0 0\n"


def run_python(*arguments, directory):
    command = [sys.executable, *arguments]
    return subprocess.run(command, input=PROBLEM, capture_output=True, text=True, cwd=directory)


@pytest.mark.parametrize("text", [PROBLEM, "\ufeff" + PROBLEM.replace("\n", "\r")])
def test_runpy_uses_replaced_streams_and_exits_normally(text, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["solution.py"])
    monkeypatch.setattr(sys, "stdin", io.StringIO(text))
    monkeypatch.setattr(sys, "stdout", io.StringIO())
    with pytest.raises(SystemExit) as exit_info:
        runpy.run_path(str(SOLUTION_PATH), run_name="__main__")
    assert (exit_info.value.code, sys.stdout.getvalue()) == (0, "1 2\n")


@pytest.mark.parametrize("skipped_line", ["", "read by the caller\n"])
def test_main_reads_the_rest_of_a_text_wrapper(skipped_line, monkeypatch, capsys):
    stream = io.TextIOWrapper(io.BytesIO((skipped_line + PROBLEM).encode()), encoding="ascii")
    if skipped_line:
        stream.readline()
    monkeypatch.setattr(sys, "stdin", stream)
    assert (solution.main([]), *capsys.readouterr()) == (0, "1 2\n", "")
    assert not stream.closed


def test_profiler_writes_its_report(tmp_path):
    process = run_python("-m", "cProfile", SOLUTION_PATH, directory=tmp_path)
    assert process.stdout.startswith("1 2\n")
    assert "function calls" in process.stdout


def test_file_works_alone_without_slow_imports(tmp_path):
    shutil.copy(SOLUTION_PATH, tmp_path)
    process = run_python("-I", "-S", "-X", "importtime", "solution.py", directory=tmp_path)
    assert process.stdout == "1 2\n"
    modules = {line.rpartition("|")[2].strip() for line in process.stderr.splitlines()}
    assert "struct" in modules
    assert not modules & {"argparse", "collections", "csv", "functools", "json", "re", "typing"}


def test_file_is_ascii_and_fits_a_judge_with_crlf_line_ends():
    source = SOLUTION_PATH.read_bytes()
    assert source.isascii()
    assert len(source.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")) <= 65_536
