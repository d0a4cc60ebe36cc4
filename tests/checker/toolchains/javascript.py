"""JavaScript, for Node.js or for V8's shell."""

import sys

from checker.program import Program
from checker.toolchains.base import (
    RUNTIME_DIRECTORY,
    Build,
    Toolchain,
    create_judged_program,
    find_tool,
)

# In KiB. It must be below the system's stack size, which only Linux is sure to raise that far.
STACK_OPTIONS = ("--stack-size=131072",) if sys.platform == "linux" else ()


class JavaScriptToolchain(Toolchain):
    source_name = "main.js"

    def create_program(self, text: str) -> Program:
        options = [*STACK_OPTIONS, "--require", str(RUNTIME_DIRECTORY / "judge.cjs")]
        return create_judged_program([find_tool("node"), *options, self.write_source(text)])

    def build_program(self) -> Build:
        return Build(self.create_program(self.text))
