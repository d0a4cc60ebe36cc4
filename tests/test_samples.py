"""`solution.py` and the reference give each sample's output."""

import pytest

import reference
from support.processes import SAMPLE_DIRECTORY
from support.readers import run_main

SAMPLE_NAMES = sorted(path.stem for path in SAMPLE_DIRECTORY.glob("*.in"))


def test_sample_directory_holds_only_pairs_of_input_and_output():
    assert "example" in SAMPLE_NAMES
    assert {path.name for path in SAMPLE_DIRECTORY.iterdir()} == {
        f"{name}.{suffix}" for name in SAMPLE_NAMES for suffix in ("in", "out")
    }


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_solution_and_reference_give_the_sample_output(name):
    text, expected = ((SAMPLE_DIRECTORY / f"{name}.{s}").read_text() for s in ("in", "out"))
    assert run_main(text) == (0, expected, "")
    sizes = reference.kmeans(*reference.parse_problem(text)).sizes
    assert sorted(sizes) == list(map(int, expected.split()))
