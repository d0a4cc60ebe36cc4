"""Building and running a program: its language, its file name, and the limits of a run."""

import shutil
import sys
import time
from pathlib import Path

import psutil
import pytest

from checker.command import CompileError, build_command
from checker.facts import find_broken_invariant, list_facts
from checker.problem import parse_problem
from checker.program import Program, Run, StartError, Status
from checker.report import format_example

EXAMPLE = parse_problem("2 4 9  0 0 0 0  9 9 9 9  1 0 0 0  8 9 9 9")  # sizes 2 2
GBK_TEXT = "聚类识别".encode("gbk")
JAVA_MAIN = b'public static void main(String[] a) { System.out.println("2 2"); }'


def build_python_program(code, timeout=60):
    return Program([sys.executable, "-S", "-c", code], timeout)


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("tool", "name", "source"),
    [
        (sys.executable, "random.py", b"# coding: gbk\nimport sys; print(2, 2)  # "),
        ("node", "main.js", b'console.log("2 2"); // '),
        ("g++", "MAIN.CPP", b'#include <cstdio>\nint main() { std::puts("2 2"); } // '),
        ("javac", "a-1.java", b"/* public class A */ public class Main {%s} // " % JAVA_MAIN),
        ("javac", "Main.java", b"package p; class A {} class Solution {%s} // " % JAVA_MAIN),
    ],
    ids=["Python", "JavaScript", "C++", "public Java class", "Java package"],
)
def test_source_file_with_a_gbk_comment_is_built_elsewhere(tmp_path, tool, name, source):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    path = tmp_path / "我的 (1) & 2" / name
    path.parent.mkdir()
    path.write_bytes(source + GBK_TEXT + b"\r\n")
    program = Program(build_command(str(path), tmp_path), timeout=60)
    assert program.run_problem(EXAMPLE).tokens == ("2", "2")
    assert list(path.parent.iterdir()) == [path]


def test_compile_error_has_the_compilers_text(tmp_path):
    if not shutil.which("gcc"):
        pytest.skip("gcc is not installed")
    (tmp_path / "main.c").write_text("int main() { return undeclared_name; }")
    with pytest.raises(CompileError, match=r"main\.c:1:.*undeclared_name"):
        build_command(str(tmp_path / "main.c"), tmp_path)


@pytest.mark.parametrize(
    ("solver", "message"),
    [
        ("mian.cpp", "no such file or command: mian.cpp"),
        ("./missing --flag", "no such file or command"),
        ("main.go", "neither executable nor a source file"),
        ("main.cpp", r"g\+\+ or clang\+\+ is not on PATH"),
    ],
)
def test_missing_file_or_compiler_is_named(tmp_path, monkeypatch, solver, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    Path("main.cpp").touch()
    Path("main.go").touch()
    with pytest.raises(StartError, match=message):
        build_command(solver, tmp_path)


@pytest.mark.parametrize(
    ("code", "has_failed"),
    [
        (r"import os; os.write(1, b' 2\r\n\t2'); os.write(2, b'\xbe\xdb')", False),
        ("import sys; sys.stdin.read(); sys.stdin.read(); print(2, 2)", False),
        ("print(2, 2, 0)", True),
        ("print(2, 2); raise SystemExit(1)", True),
    ],
)
def test_failure_depends_on_stdout_tokens_and_exit_status(code, has_failed):
    assert build_python_program(code).run_problem(EXAMPLE).has_failed == has_failed


def test_crash_shows_the_printable_end_of_stderr(tmp_path):
    code = r"import os; os.write(2, b'debug\n' * 99 + b'\xbe\x1b[2J' * 99 + b'\n'); size"
    run = build_python_program(code).run_problem(EXAMPLE)
    lines = list(format_example(run, Path("input"), tmp_path))
    assert lines[-1].startswith("  NameError: name 'size' is not defined")
    assert len(lines) < 20
    assert all(line.isprintable() and len(line) < 200 for line in lines)


def test_endless_output_is_the_last_run():
    program = build_python_program("while True: print('1 ' * 9999)")
    (run,) = program.run_problems([EXAMPLE] * 50)
    assert (run.status, run.cause) == (Status.KILLED, "printed more than 16 MiB")


def test_timeout_kills_the_process_tree():
    code = "import os, time; print(os.getpid(), flush=True); time.sleep(60)"
    command = f'"{sys.executable}" -S -c "{code}" && echo the shell is the parent'
    run = Program(command, timeout=1).run_problem(EXAMPLE)
    assert (run.status, run.cause) == (Status.KILLED, "timed out after 1 s")
    deadline = time.monotonic() + 10
    while is_running(int(run.stdout)):
        assert time.monotonic() < deadline


@pytest.mark.parametrize(
    ("output", "message"),
    [
        ("-1 5", "The output must consist of non-negative integers only."),
        ("4", "The output must have k = 2 numbers, but has 1."),
        ("1 1", "The sizes must add up to m = 4, but add up to 2."),
        ("3 1", "The sizes must be in ascending order."),
        ("1 3", None),
    ],
)
def test_broken_invariant_is_named(output, message):
    assert find_broken_invariant(Run(EXAMPLE, Status.COMPLETED, output)) == message


def test_output_that_varies_is_reported():
    program = build_python_program("import os; print(int.from_bytes(os.urandom(8)))")
    run = program.run_problem(EXAMPLE)
    assert list_facts(program, [run], run)[-1].startswith("The output varies between runs")
