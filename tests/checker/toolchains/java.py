"""Java 8 and later."""

import re
from pathlib import Path

from checker.errors import CompileError
from checker.execution.process import Outcome
from checker.execution.program import Program, Run
from checker.toolchains.base import Finding, Toolchain, find_tool

REQUIRED_FILE_NAME = re.compile(r"should be declared in a file named (\S+\.java)")
MAIN_CONSTANT = b"\x01\x00\x04main"  # the name `main` in a class file's constant pool
# As in "java.lang.ArithmeticException: / by zero"; the group omits the package.
EXCEPTION = re.compile(r"\b(?:\w+\.)+(\w*(?:Exception|Error)\b.*)")
JVM_OPTIONS = (
    "-Duser.language=en",  # in some locales, Scanner expects decimal commas
    "-Duser.country=US",
    # Which of these sets the encoding of stderr depends on the release.
    *(f"-D{name}.encoding=UTF-8" for name in ("file", "sun.stderr", "stderr")),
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
    "-Xmx384m",  # so that garbage is collected before the process reaches 512 MB
    "-Xmn32m",  # leaves the rest of that heap to large arrays
    "-XX:+DisplayVMOutputToStderr",  # by default, the JVM's warnings go to stdout
)


class JavaToolchain(Toolchain):
    source_name = "Main.java"

    def run_compiler(self) -> Outcome:
        self.write_source(self.text)
        return self.run_tool(find_tool("javac"), *COMPILER_OPTIONS, "-d", ".", self.source_name)

    def find_main_class(self) -> str:
        """Return the name of a class with `main`: Main, or else that of the file, or any other."""
        preferred_names = ("Main", Path(self.source_name).stem)
        paths = [p for p in self.directory.rglob("*.class") if MAIN_CONSTANT in p.read_bytes()]
        if not paths:
            raise CompileError("No class has a method main(String[]).")
        path = min(paths, key=lambda path: (path.stem not in preferred_names, path))
        return ".".join(path.relative_to(self.directory).with_suffix("").parts)

    def build_program(self) -> Program:
        outcome = self.run_compiler()
        if required_name := REQUIRED_FILE_NAME.search(outcome.stderr):
            (self.directory / self.source_name).unlink()
            self.source_name = required_name[1]
            outcome = self.run_compiler()
        if not outcome.is_completed:
            self.read_version(find_tool("javac"), "-version")
            raise self.create_compile_error(outcome)
        class_name = self.find_main_class()
        runtime = Path(find_tool("javac")).with_name("java")  # the first on PATH may be older
        arguments = [str(runtime), *RUNTIME_OPTIONS, "-cp", str(self.directory), class_name]
        if class_name != "Main":
            advice = "Many judges need the name Main, and no package line."
            self.notes.append(f"the class is {class_name}. {advice}")
        return self.create_judged_program(arguments)

    def parse_stderr(self, run: Run) -> Finding | None:
        exception = EXCEPTION.search(run.stderr)
        frame = re.search(rf"\({re.escape(self.source_name)}:(\d+)\)", run.stderr)
        return Finding(int(frame[1]), exception[1]) if exception and frame else None
