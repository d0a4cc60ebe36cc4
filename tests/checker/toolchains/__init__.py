"""Turn the value of `--solver` into a program: one toolchain for each language, or a command."""

import os
import re
import shutil
from pathlib import Path

from checker.errors import OptionError
from checker.execution.program import Program
from checker.toolchains.base import Toolchain
from checker.toolchains.java import JavaToolchain
from checker.toolchains.javascript import JavaScriptToolchain
from checker.toolchains.native import CppToolchain, CToolchain
from checker.toolchains.python import PythonToolchain

TOOLCHAINS: dict[str, type[Toolchain]] = {
    ".cpp": CppToolchain,
    ".cc": CppToolchain,
    ".cxx": CppToolchain,
    ".c": CToolchain,
    ".java": JavaToolchain,
    ".py": PythonToolchain,
    ".js": JavaScriptToolchain,
}
FIRST_WORD = re.compile(r"""\s*("[^"]+"|'[^']+'|\S+)""")
SHELL_SYNTAX = re.compile(r"[|&;=$%~]")


def resolve_path(solver: str) -> Path:
    return Path(os.path.abspath(os.path.expanduser(solver)))


def create_toolchain(solver: str, build_directory: Path) -> Toolchain | None:
    """Return None unless `solver` is a source file."""
    path = resolve_path(solver)
    if os.path.isfile(path) and path.suffix.lower() in TOOLCHAINS:
        return TOOLCHAINS[path.suffix.lower()](path, build_directory)
    return None


def parse_command(solver: str) -> Program:
    """Return an executable file or a command line, to be run as it is."""
    path = resolve_path(solver)
    if executable := shutil.which(path):
        return Program([executable])
    if os.path.isfile(path):
        suffixes = ", ".join(TOOLCHAINS)
        raise OptionError(f"{solver} is neither executable nor a source file ({suffixes})")
    first_word = FIRST_WORD.findall(solver)[0].strip("\"'")
    has_shell_syntax = SHELL_SYNTAX.search(solver) and first_word != solver
    if not shutil.which(first_word) and not has_shell_syntax:
        raise OptionError(f"no such file or command: {solver} (in {Path.cwd()})")
    return Program(solver)
