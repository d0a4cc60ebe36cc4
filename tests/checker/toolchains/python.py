"""Python, on the interpreter that runs pytest."""

import os
import re
import sys
from collections.abc import Iterator

from checker.execution.program import Program, Run
from checker.toolchains.base import RUNTIME_DIRECTORY, Finding, Toolchain

ENCODING_DECLARATION = re.compile(r"^#.*coding[:=].*", re.MULTILINE)  # the copy is UTF-8
EXCEPTION = re.compile(r"^\S.*", re.MULTILINE)  # the first unindented line below a frame
INTERPRETER = (sys.executable, "-X", "utf8")


class PythonToolchain(Toolchain):
    source_name = "main.py"

    def build_program(self) -> Program:
        source = self.write_source(ENCODING_DECLARATION.sub("#", self.text))
        return self.create_judged_program([*INTERPRETER, source])

    def build_instrumented(self) -> Iterator[Program]:
        launcher = str(RUNTIME_DIRECTORY / "show_exception.py")
        options = ["-W", "error::RuntimeWarning"]  # NumPy's division by zero, for example
        source = str(self.directory / self.source_name)
        yield self.create_judged_program([*INTERPRETER, *options, launcher, source])

    def parse_stderr(self, run: Run) -> Finding | None:
        # A library can have a main.py too, so the frame's directory must be ours.
        path = re.escape(f"{self.directory.name}{os.sep}{self.source_name}")
        frames = list(re.finditer(rf'{path}", line (\d+).*', run.stderr))
        if frames and (exception := EXCEPTION.search(run.stderr, frames[-1].end())):
            return Finding(int(frames[-1][1]), exception[0])
        return None
