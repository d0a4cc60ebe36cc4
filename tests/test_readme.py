"""The README's examples give the output that it shows."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from support.processes import PROJECT_DIRECTORY

README_PATH = PROJECT_DIRECTORY / "README.md"
README = README_PATH.read_text(encoding="utf-8")
TRANSCRIPTS = re.findall(r"```console\n(.*?)```", README, re.DOTALL)


def remove_durations(text):
    return re.sub(r" in \d+\.\d+s\b", "", text)


@pytest.mark.skipif(not shutil.which("sh"), reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=lambda text: text.splitlines()[0])
def test_transcript_is_reproduced(transcript, tmp_path):
    if "$ cc " in transcript and not shutil.which("cc"):
        pytest.skip("no C compiler is installed")
    for name in "solution.py", "pyproject.toml", "samples", "tests":
        (tmp_path / name).symlink_to(PROJECT_DIRECTORY / name)
    python = shlex.quote(sys.executable)
    environment = {"PATH": os.environ["PATH"], "COLUMNS": "80"}
    actual = ""
    for command in re.findall(r"^\$ (.*)", transcript, re.MULTILINE):
        script = command.replace(".venv/bin/", "python3 -m ").replace("python3", python)
        process = subprocess.run(
            ["sh", "-c", f"{script} 2>&1"], cwd=tmp_path, env=environment, capture_output=True
        )
        actual += f"$ {command}\n{process.stdout.decode()}"
    assert remove_durations(actual) == remove_durations(transcript)


def test_python_examples_are_reproduced():
    results = doctest.testfile(str(README_PATH), module_relative=False, encoding="utf-8")
    assert (results.attempted, results.failed) == (README.count(">>> "), 0)
