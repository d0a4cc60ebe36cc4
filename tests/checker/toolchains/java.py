"""Java 8 and later."""

import re
from pathlib import Path

from checker.execution.process import Outcome, Status
from checker.execution.program import Run
from checker.toolchains.base import (
    Build,
    CompileError,
    Finding,
    Toolchain,
    create_judged_program,
    find_tool,
)

REQUIRED_FILE_NAME = re.compile(r"should be declared in a file named (\S+\.java)")
MAIN_CONSTANT = b"\x01\x00\x04main"  # the name `main` in a class file's constant pool
# As in "java.lang.ArithmeticException: / by zero"; the group omits the package.
EXCEPTION = re.compile(r"\b(?:\w+\.)+(\w*(?:Exception|Error)\b.*)")
JVM_OPTIONS = (
    "-Duser.language=en",  # in some locales, Scanner expects decimal commas
    "-Duser.country=US",
    "-XX:+UseSerialGC",  # these three shorten the start
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
)
COMPILER_OPTIONS = (
    *(f"-J{option}" for option in JVM_OPTIONS),
    "-g",  # so that a NullPointerException names the variable
    "-encoding",
    "UTF-8",
)
RUNTIME_OPTIONS = (
    *JVM_OPTIONS,
    "-DONLINE_JUDGE=true",
    "-Xss128m",
    "-Xmn32m",  # collects garbage before it counts towards the memory limit
    "-XX:+DisplayVMOutputToStderr",  # by default, the JVM's warnings go to stdout
)


class JavaToolchain(Toolchain):
    source_name = "Main.java"

    def run_compiler(self) -> Outcome:
        self.write_source(self.text)
        return self.run_tool([find_tool("javac"), *COMPILER_OPTIONS, "-d", ".", self.source_name])

    def find_main_class(self) -> str:
        """Return the name of a class with `main`: Main, or else that of the file, or any other."""
        preferred_names = ("Main", Path(self.source_name).stem)
        paths = [p for p in self.directory.rglob("*.class") if MAIN_CONSTANT in p.read_bytes()]
        if not paths:
            raise CompileError("No class has a method main(String[]).")
        path = min(paths, key=lambda path: (path.stem not in preferred_names, path))
        return ".".join(path.relative_to(self.directory).with_suffix("").parts)

    def build_program(self) -> Build:
        outcome = self.run_compiler()
        if required_name := REQUIRED_FILE_NAME.search(outcome.stderr):
            (self.directory / self.source_name).unlink()
            self.source_name = required_name[1]
            outcome = self.run_compiler()
        if outcome.status is not Status.COMPLETED:
            self.check_compiler(find_tool("javac"), "-version")
            raise self.create_compile_error(outcome)
        class_name = self.find_main_class()
        runtime = Path(find_tool("javac")).with_name("java")  # the first on PATH may be older
        arguments = [str(runtime), *RUNTIME_OPTIONS, "-cp", str(self.directory), class_name]
        note = f"the class is {class_name}. Many judges need the name Main, and no package line."
        return Build(create_judged_program(arguments), () if class_name == "Main" else (note,))

    def parse_failure(self, run: Run) -> Finding | None:
        exception = EXCEPTION.search(run.stderr)
        frame = re.search(rf"\({re.escape(self.source_name)}:(\d+)\)", run.stderr)
        return Finding(int(frame[1]), exception[1]) if exception and frame else None
