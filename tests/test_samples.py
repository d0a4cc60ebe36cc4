"""Each sample, piped into `solution.py` and into the reference, gives its output."""

import pytest

from support.processes import SAMPLE_DIRECTORY, SAMPLE_NAMES, SUBMISSION_PATHS, run_python


def test_sample_directory_holds_only_pairs_of_input_and_output():
    assert "example" in SAMPLE_NAMES
    assert {path.name for path in SAMPLE_DIRECTORY.iterdir()} == {
        f"{name}.{suffix}" for name in SAMPLE_NAMES for suffix in ("in", "out")
    }


@pytest.mark.parametrize("path", SUBMISSION_PATHS, ids=lambda path: path.name)
@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_submission_gives_the_sample_output(name, path):
    data = (SAMPLE_DIRECTORY / f"{name}.in").read_bytes()
    expected = (SAMPLE_DIRECTORY / f"{name}.out").read_text()
    assert run_python([path], data) == (0, expected, "")
