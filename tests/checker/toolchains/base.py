"""What the languages share: the copy of the source, its tools, and the judge's environment."""

import os
import shutil
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from checker.execution.process import Limits, Outcome, StartError, Status, run_process
from checker.execution.program import Program, Run

RUNTIME_DIRECTORY = Path(__file__).with_name("runtime")
STACK_KIBIBYTES = 256 * 1024  # as on HUSTOJ
COMPILER_SECONDS = 120
COMPILER_MEBIBYTES = 4096
# Runs its arguments with that stack size, or else with the largest that the system allows.
STACK_SCRIPT = f'ulimit -s {STACK_KIBIBYTES} 2>/dev/null || ulimit -s "$(ulimit -Hs)"; exec "$@"'


class CompileError(Exception):
    """The argument is the compiler's output."""


class Build(NamedTuple):
    program: Program
    notes: tuple[str, ...] = ()  # the conditions under which a judge builds it


class Finding(NamedTuple):
    line_number: int
    message: str


def find_tool(*names: str) -> str:
    for path in filter(None, map(shutil.which, names)):
        return os.path.abspath(path)
    raise StartError(f"{' or '.join(names)} is not on PATH; install it, or pass a command line")


def hide_windows_shell() -> dict[str, str]:
    """Return variables with which system() finds no cmd.exe.

    `system("pause")` then fails and prints nothing to stdout, as it does on a judge's Linux.
    """
    directories = (path for path in os.get_exec_path() if not os.path.exists(f"{path}/cmd.exe"))
    return {"COMSPEC": "no-shell.exe", "PATH": os.pathsep.join(directories)}


def create_judged_program(arguments: list[str], **variables: str) -> Program:
    """Return the program that runs `arguments` in a judge's environment."""
    if sys.platform == "win32":  # where the linker sets the stack size
        variables |= hide_windows_shell()
    else:
        arguments = ["/bin/sh", "-c", STACK_SCRIPT, "sh", *arguments]
    return Program(arguments, {"FORCE_COLOR": "0", "NO_COLOR": "1", **variables}, is_isolated=True)


class Toolchain(ABC):
    """Builds a UTF-8 copy of a source file, which is what a judge receives from a browser."""

    source_name: str  # of the copy; the user's name, such as random.py, could change the result

    def __init__(self, path: Path, directory: Path) -> None:
        self.path, self.directory = path, directory
        try:
            self.text = path.read_text(encoding="utf-8-sig", errors="replace")
        except OSError as error:
            raise StartError(f"cannot read {path}: {error.strerror}") from error
        if "\0" in self.text:  # as in UTF-16
            raise StartError(f"save {path.name} as UTF-8")

    @abstractmethod
    def build_program(self) -> Build:
        """Build as a judge does, or raise CompileError."""

    @abstractmethod
    def parse_failure(self, run: Run) -> Finding | None:
        """Return the source line that a failing run's stderr names, as in a stack trace."""

    def list_warnings(self, get_timeout: Callable[[], float]) -> list[Finding]:
        """Return the compiler's warnings that suggest a bug."""
        return []

    def build_instrumented(self, get_timeout: Callable[[], float]) -> Iterator[Program]:
        """Yield builds that check themselves at run time, the most thorough first."""
        return iter(())

    def write_source(self, text: str, subdirectory: str = "") -> str:
        """Return the path of the copy."""
        path = self.directory / subdirectory / self.source_name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return str(path)

    def run_tool(
        self,
        arguments: list[str],
        get_timeout: Callable[[], float] = lambda: COMPILER_SECONDS,
        **variables: str,
    ) -> Outcome:
        limits = Limits(get_timeout, COMPILER_MEBIBYTES)
        return run_process(arguments, "", self.directory, variables, limits)

    def check_compiler(self, *version_command: str) -> None:
        """Raise StartError if the compiler cannot even print its version, like a stub of macOS."""
        outcome = self.run_tool(list(version_command))
        if outcome.status is not Status.COMPLETED:
            message = outcome.stderr.strip().partition("\n")[0] or outcome.cause
            raise StartError(f"{version_command[0]} does not work: {message}")

    def create_compile_error(self, outcome: Outcome) -> CompileError:
        if outcome.status is not Status.CRASHED:
            return CompileError(f"The compiler {outcome.cause}.")
        output = outcome.stdout + outcome.stderr
        return CompileError(output.replace(f"{self.source_name}:", f"{self.path.name}:"))
