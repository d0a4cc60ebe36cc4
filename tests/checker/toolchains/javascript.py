"""JavaScript, for Node.js or for V8's shell."""

import re
import sys
from collections.abc import Iterator

from checker.execution.program import Program, Run
from checker.toolchains.base import RUNTIME_DIRECTORY, Finding, Toolchain, find_tool

# In KiB. It must be below the system's stack size, which only Linux is sure to raise that far.
STACK_OPTIONS = ("--stack-size=131072",) if sys.platform == "linux" else ()
EXCEPTION = re.compile(r"^\w*Error\b.*", re.MULTILINE)
SOURCE_LOCATION = re.compile(r"[\\/]main\.js:(\d+)")
# The `line` of `while (line = readline())`, which Nowcoder's templates leave undeclared.
INPUT_VARIABLE = re.compile(r"(\w+)\s*=\s*(?:await\s+)?readline\(")


class JavaScriptToolchain(Toolchain):
    source_name = "main.js"

    def create_program(self, source: str) -> Program:
        options = [*STACK_OPTIONS, "--require", str(RUNTIME_DIRECTORY / "judge.cjs")]
        return self.create_judged_program([find_tool("node"), *options, source])

    def build_program(self) -> Program:
        # Node.js takes the module type from the nearest package.json, so this hides any other.
        (self.directory / "package.json").write_text("{}")
        return self.create_program(self.write_source(self.text))

    def build_instrumented(self) -> Iterator[Program]:
        """Yield the program in strict mode, with the same line numbers."""
        names = INPUT_VARIABLE.findall(self.text)
        declarations = "".join(f"globalThis.{name} = undefined;" for name in names)
        body = f"//{self.text}" if self.text.startswith("#!") else self.text
        yield self.create_program(self.write_source(f'"use strict";{declarations}{body}', "strict"))

    def parse_stderr(self, run: Run) -> Finding | None:
        exception, location = EXCEPTION.search(run.stderr), SOURCE_LOCATION.search(run.stderr)
        if not exception or not location:
            return None
        is_undeclared = exception[0].endswith("is not defined")
        advice = ". Declare it with let, or correct the name." if is_undeclared else ""
        return Finding(int(location[1]), exception[0] + advice)
