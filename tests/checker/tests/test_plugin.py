"""`pytest --solver=X`, run as a process."""

import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest

from checker import plugin
from checker.catalogue.mistakes import ORDINARY_MISTAKES

TEST_DIRECTORY = Path(__file__).resolve().parents[2]
PROGRAM_PATH = Path(__file__).with_name("programs") / "two_mistakes.py"


def run_script(path, text):
    return subprocess.check_output([sys.executable, path], input=text, text=True).strip()


def test_report_has_both_mistakes_and_an_input_that_reproduces_the_failure(tmp_path):
    shutil.copytree(TEST_DIRECTORY, tmp_path / "tests", copy_function=shutil.copyfile)
    for name in "pyproject.toml", "solution.py":
        shutil.copyfile(TEST_DIRECTORY.parent / name, tmp_path / name)
    shutil.copyfile(PROGRAM_PATH, tmp_path / "我的 main.py")
    (tmp_path / "tests" / "test_unrelated.py").write_text("raise ImportError\n")
    command = [sys.executable, "-m", "pytest", "-q", "--solver=我的 main.py"]
    command += ["-n", "2"] if find_spec("xdist") else []
    process = subprocess.run(command, cwd=tmp_path, capture_output=True, input="", errors="replace")
    assert (process.returncode, process.stderr) == (1, "")
    text = (tmp_path / re.search(r"saved as (.*)\):", process.stdout)[1]).read_text()
    expected, actual = (
        run_script(p, text) for p in (TEST_DIRECTORY / "reference.py", PROGRAM_PATH)
    )
    assert expected != actual
    assert len(text.splitlines()) <= 6
    assert "\nVerdict: wrong\n" in process.stdout
    assert f"{text}Expected output: {expected}\nActual output:   {actual}\n" in process.stdout
    assert re.findall(r"Diagnosis: (.*?)\. ", process.stdout) == [
        ORDINARY_MISTAKES[identifier].description for identifier in ("too-few-rounds", "unsorted")
    ]


@pytest.mark.parametrize(
    ("version", "solver", "timeout", "message"),
    [
        ((3, 12), "main.cpp", 10, "need Python 3.13 or later"),
        ((3, 13), " ", 10, "--solver must be a file or a command line, got an empty string"),
        ((3, 13), "main.cpp", 0, "--solver-timeout must be in (0, 3600], got 0"),
    ],
)
def test_old_python_or_invalid_option_is_a_usage_error(
    monkeypatch, version, solver, timeout, message
):
    monkeypatch.setattr(plugin, "sys", SimpleNamespace(version_info=version))
    option = SimpleNamespace(solver=solver, solver_timeout=timeout, solver_input=None, help=False)
    with pytest.raises(pytest.UsageError, match=re.escape(message)):
        plugin.pytest_cmdline_main(SimpleNamespace(option=option))


@pytest.mark.parametrize(("solver", "package"), [("main.cpp", "psutil"), (None, "hypothesis")])
def test_missing_package_is_a_usage_error(monkeypatch, solver, package):
    monkeypatch.setitem(sys.modules, package, None)
    option = SimpleNamespace(solver=solver, solver_timeout=10, solver_input=None, help=False)
    with pytest.raises(pytest.UsageError, match=f"the package {package} is missing; run: .*pip"):
        plugin.pytest_cmdline_main(SimpleNamespace(option=option))
