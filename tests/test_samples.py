"""The samples have the rule's answers, and each catalogued mistake fails its own sample."""

import subprocess
import sys

import pytest

from support.incorrect_solver import Variant, predict_output
from support.mistakes import MISTAKES
from support.solver_inputs import (
    SAMPLE_DIRECTORY,
    compute_expected_output,
    list_sample_names,
    read_sample,
)

SAMPLE_NAMES = list_sample_names()


def test_sample_directory_holds_only_pairs_of_input_and_output():
    assert "example" in SAMPLE_NAMES
    assert {path.name for path in SAMPLE_DIRECTORY.iterdir()} == {
        f"{name}.{suffix}" for name in SAMPLE_NAMES for suffix in ("in", "out")
    }


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_solution_prints_the_sample_output(name):
    text, expected_output = read_sample(name)
    command = [sys.executable, SAMPLE_DIRECTORY.parent / "solution.py"]
    result = subprocess.run(command, input=text.encode(), capture_output=True, timeout=60)
    assert (result.returncode, result.stdout, result.stderr) == (0, expected_output.encode(), b"")


@pytest.mark.parametrize("name", SAMPLE_NAMES)
def test_reference_and_default_variant_compute_the_sample_output(name):
    text, expected_output = read_sample(name)
    expected_tokens = tuple(expected_output.split())
    assert compute_expected_output(text) == expected_tokens
    assert predict_output(Variant(), text) == expected_tokens


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake.sample_name)
def test_every_variant_passes_the_example_and_fails_its_own_sample(mistake):
    example_text, _ = read_sample("example")
    assert {predict_output(variant, example_text) for variant in mistake.variants} == {("2", "2")}
    text, expected_output = read_sample(mistake.sample_name)
    outputs = {predict_output(variant, text) for variant in mistake.variants}
    assert tuple(expected_output.split()) not in outputs
