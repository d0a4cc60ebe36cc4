"""The source meets the constraints of online judges."""

import re

import pytest

from support.datasets import SMALL_PROBLEM
from support.processes import SOLUTION_PATH, SUBMISSION_PATHS, run_python

HUSTOJ_FILTER = re.compile(rb"import.*os")  # that judge deletes each match from a submission


def read_source(path, line_end=b"\n"):
    return line_end.join(path.read_bytes().splitlines()) + line_end


@pytest.mark.parametrize("path", SUBMISSION_PATHS, ids=lambda path: path.name)
def test_source_is_ascii(path):
    assert read_source(path).isascii()


def test_source_is_within_the_size_limits():
    assert len(read_source(SOLUTION_PATH, b"\r\n")) <= 65_520
    assert len(read_source(SUBMISSION_PATHS[1], b"\r\n")) <= 16_000


@pytest.mark.parametrize("path", SUBMISSION_PATHS, ids=lambda path: path.name)
def test_hustoj_filter_changes_nothing_and_the_submission_runs(path, tmp_path):
    source = read_source(path, b"\r\n")
    filtered = HUSTOJ_FILTER.sub(b"", source)
    assert filtered == source
    submission = tmp_path / "Main.py"
    submission.write_bytes(b"# coding=utf-8\n" + filtered)
    assert submission.stat().st_size <= 65_536
    assert run_python(["-I", submission], SMALL_PROBLEM) == (0, "1 2\n", "")
