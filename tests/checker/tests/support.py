"""Inputs and helpers of the checker's tests."""

import sys
from pathlib import Path

from checker.execution.program import Program
from checker.execution.runner import Runner
from checker.problem import parse_problem

PROGRAM_DIRECTORY = Path(__file__).with_name("programs")
EXAMPLE = parse_problem("2 4 9  0 0 0 0  9 9 9 9  1 0 0 0  8 9 9 9")  # sizes 2 2


def create_python_program(code):
    return Program([sys.executable, "-S", "-c", code])


def run_example(program, timeout=60):
    return Runner(program, timeout).run_problem(EXAMPLE)
