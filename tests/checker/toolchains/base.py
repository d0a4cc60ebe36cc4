"""What the languages share: the copy of the source, its tools, and the judge's environment."""

import ctypes
import os
import shutil
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from checker.errors import CompileError, OptionError, StartError
from checker.execution.process import Limits, Outcome, Status, run_process
from checker.execution.program import Program, Run

RUNTIME_DIRECTORY = Path(__file__).with_name("runtime")
STACK_KIBIBYTES = 256 * 1024  # as on HUSTOJ
COMPILER_SECONDS = 120
COMPILER_MEBIBYTES = 4096
NO_COLOR_VARIABLES = {"FORCE_COLOR": "0", "NO_COLOR": "1"}
# Runs its arguments with that stack size, or else with the largest that the system allows.
STACK_SCRIPT = f'ulimit -s {STACK_KIBIBYTES} 2>/dev/null || ulimit -s "$(ulimit -Hs)"; exec "$@"'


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


@contextmanager
def create_build_directory() -> Iterator[Path]:
    """Yield a temporary directory. On Windows, its path is the 8.3 one, which is ASCII.

    MinGW and Java cannot open a path with characters that the system's code page lacks.
    """
    with TemporaryDirectory(prefix="solver-", ignore_cleanup_errors=True) as name:
        if sys.platform == "win32":
            buffer = ctypes.create_unicode_buffer(1024)
            ctypes.windll.kernel32.GetShortPathNameW(name, buffer, len(buffer))
            name = buffer.value or name
        yield Path(name)


class Toolchain(ABC):
    """Builds a UTF-8 copy of a source file, which is what a judge receives from a browser."""

    source_name: str  # of the copy; the user's name, such as random.py, could change the result

    def __init__(self, path: Path, directory: Path) -> None:
        self.path, self.directory = path, directory
        self.notes: list[str] = []  # from the build: the conditions under which a judge accepts it
        try:
            self.text = path.read_text(encoding="utf-8-sig", errors="replace")
        except OSError as error:
            raise OptionError(f"cannot read {path}: {error.strerror}") from error
        if "\0" in self.text:  # as in UTF-16
            raise OptionError(f"save {path.name} as UTF-8")

    @abstractmethod
    def build_program(self) -> Program:
        """Build as a judge does, or raise CompileError."""

    @abstractmethod
    def parse_stderr(self, run: Run) -> Finding | None:
        """Return the source line that the stderr of `run` names, as in a stack trace."""

    def list_warnings(self) -> list[Finding]:
        """Return the compiler's warnings that suggest a bug."""
        return []

    def build_instrumented(self) -> Iterator[Program]:
        """Yield builds that check themselves at run time, the most thorough first."""
        return iter(())

    def write_source(self, text: str, subdirectory: str = "") -> str:
        """Return the path of the copy."""
        path = self.directory / subdirectory / self.source_name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return str(path)

    def create_judged_program(self, arguments: list[str], **variables: str) -> Program:
        """Return the program that runs `arguments` in a judge's environment."""
        if sys.platform == "win32":  # where the linker sets the stack size
            variables |= hide_windows_shell()
        else:
            arguments = ["/bin/sh", "-c", STACK_SCRIPT, "sh", *arguments]
        return Program(arguments, {**NO_COLOR_VARIABLES, **variables}, self.directory)

    def run_tool(self, *arguments: str, **variables: str) -> Outcome:
        """Run a compiler or the like, with its temporary files in our directory."""
        variables |= dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(self.directory))
        limits = Limits(COMPILER_SECONDS, COMPILER_MEBIBYTES)
        return run_process(list(arguments), "", self.directory, variables, limits)

    def read_version(self, compiler: str, option: str) -> str:
        """Return what `option` prints to stderr. A stub, as on macOS, raises StartError."""
        outcome = self.run_tool(compiler, option, LC_ALL="C")
        if not outcome.is_completed:
            message = outcome.stderr.strip().partition("\n")[0] or outcome.description
            raise StartError(f"{compiler} does not work: {message}")
        return outcome.stderr

    def create_compile_error(self, outcome: Outcome) -> CompileError:
        if outcome.status is not Status.CRASHED:
            return CompileError(f"The compiler {outcome.description}.")
        output = outcome.stdout + outcome.stderr
        return CompileError(output.replace(f"{self.source_name}:", f"{self.path.name}:"))
