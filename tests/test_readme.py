"""The README's examples give the output that it shows."""

import doctest
import re
import shlex
import shutil

import pytest

from support.processes import PROJECT_DIRECTORY, run_python

README_PATH = PROJECT_DIRECTORY / "README.md"
README = README_PATH.read_text(encoding="utf-8")
TRANSCRIPTS = re.findall(r"```console\n\$ python (.*?)\n(.*?)```", README, re.DOTALL)


@pytest.mark.parametrize(("arguments", "expected"), TRANSCRIPTS, ids=[a for a, _ in TRANSCRIPTS])
def test_transcript_is_reproduced(arguments, expected, tmp_path):
    for name in "solution.py", "pyproject.toml":
        shutil.copyfile(PROJECT_DIRECTORY / name, tmp_path / name)
    for name in "samples", "tests":
        shutil.copytree(PROJECT_DIRECTORY / name, tmp_path / name, copy_function=shutil.copyfile)
    _, stdout, stderr = run_python(shlex.split(arguments), cwd=tmp_path)
    assert (stderr + stdout).replace("build\\", "build/") == expected


def test_every_transcript_is_checked():
    assert len(TRANSCRIPTS) == README.count("\n$ ") > 0


def test_python_examples_are_reproduced():
    results = doctest.testfile(str(README_PATH), module_relative=False, encoding="utf-8")
    assert (results.attempted, results.failed) == (README.count(">>> "), 0)
