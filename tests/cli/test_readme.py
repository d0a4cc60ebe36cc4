"""The README's examples give the output that it shows."""

import doctest
import re
import shlex
import shutil

import pytest

from support.processes import PROJECT_DIRECTORY, run_python

README_PATH = PROJECT_DIRECTORY / "README.md"
README = README_PATH.read_text(encoding="utf-8")
TRANSCRIPTS = re.findall(r"^\$ (.*?)\n(.*?)(?=^\$ |^```)", README, re.DOTALL | re.MULTILINE)


def run_pipeline(command, directory):
    """Return the output of a pipeline of `cat FILE` and `python ...`, with no shell."""
    text = ""
    for program, *arguments in map(shlex.split, command.split("|")):
        if program == "cat":
            text = (directory / arguments[0]).read_text(encoding="utf-8")
        else:
            assert program == "python"
            _, stdout, stderr = run_python(arguments, text, cwd=directory)
            text = stderr + stdout
    return text


@pytest.mark.parametrize(("command", "expected"), TRANSCRIPTS, ids=[c for c, _ in TRANSCRIPTS])
def test_transcript_is_reproduced(command, expected, tmp_path):
    if "--solver" in command:
        pytest.importorskip("psutil")
    for name in "solution.py", "pyproject.toml":
        shutil.copyfile(PROJECT_DIRECTORY / name, tmp_path / name)
    for name in "samples", "tests":
        shutil.copytree(PROJECT_DIRECTORY / name, tmp_path / name, copy_function=shutil.copyfile)
    assert run_pipeline(command, tmp_path).replace("build\\", "build/") == expected


def test_every_transcript_is_checked():
    assert len(TRANSCRIPTS) == README.count("\n$ ") > 0


def test_python_examples_are_reproduced():
    results = doctest.testfile(str(README_PATH), module_relative=False, encoding="utf-8")
    assert (results.attempted, results.failed) == (README.count(">>> "), 0)
