import shutil
from pathlib import Path

import pytest

from checker.command import build_command
from checker.program import Program


@pytest.fixture(scope="session")
def build_faulty_program(tmp_path_factory):
    """A function that returns programs/faulty.c with the given mistakes, separated by spaces."""
    if not shutil.which("gcc") and not shutil.which("clang"):
        pytest.skip("no C compiler is installed")
    source = Path(__file__).with_name("programs") / "faulty.c"
    command = build_command(str(source), tmp_path_factory.mktemp("faulty"))
    return lambda flags: Program([*command, *flags.split()], timeout=60)
