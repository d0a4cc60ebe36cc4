"""The fixtures import the checker themselves, so that pytest can load this file without psutil."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest


def pytest_collect_file():
    pytest.importorskip("psutil")


@pytest.fixture(scope="session")
def create_faulty_runner(tmp_path_factory):
    """A function that returns a runner of programs/faulty.c with mistakes, separated by spaces."""
    from checker.execution.runner import Runner
    from checker.tests.support import PROGRAM_DIRECTORY
    from checker.toolchains import create_toolchain

    if not shutil.which("gcc") and not shutil.which("clang"):
        pytest.skip("no C compiler is installed")
    source = PROGRAM_DIRECTORY / "faulty.c"
    program = create_toolchain(str(source), tmp_path_factory.mktemp("faulty")).build_program()

    def create_runner(flags, timeout=60):
        executable = program.command[-1]  # a run is quicker without the judge's environment
        return Runner(
            replace(program, command=[executable, *flags.split()], parent_directory=None), timeout
        )

    return create_runner


@pytest.fixture
def check_flags(create_faulty_runner, tmp_path, capsys):
    """A function that returns the exit status and the report for faulty.c with some flags."""
    from checker.check import Checker, Options

    def check(flags, is_strict=False, timeout=60):
        options = Options(timeout, is_strict, tmp_path)
        status = Checker(create_faulty_runner(flags, timeout), options).check_levels()
        return status, capsys.readouterr().out

    return check


@pytest.fixture
def create_source_toolchain(tmp_path):
    """A function that saves a source file in a user's directory, and returns its toolchain."""
    from checker.toolchains import create_toolchain

    def create(name, source):
        tool = {".cpp": "g++", ".c": "gcc", ".java": "javac", ".js": "node"}.get(
            Path(name).suffix.lower()
        )
        if tool and not shutil.which(tool):
            pytest.skip(f"{tool} is not installed")
        path = tmp_path / "我的 (1) & 2" / name
        path.parent.mkdir()
        path.write_bytes(source.encode() if isinstance(source, str) else source)
        (tmp_path / "build").mkdir()
        return create_toolchain(str(path), tmp_path / "build")

    return create
