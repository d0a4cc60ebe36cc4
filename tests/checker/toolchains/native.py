"""C and C++, with GCC, MinGW or Clang."""

import re
import shutil
import sys
from collections.abc import Callable, Iterator
from typing import ClassVar

from checker.execution.process import Outcome, Status
from checker.execution.program import Program, Run
from checker.toolchains import sanitizers
from checker.toolchains.base import (
    COMPILER_SECONDS,
    RUNTIME_DIRECTORY,
    STACK_KIBIBYTES,
    Build,
    Finding,
    Toolchain,
    create_judged_program,
    find_tool,
)

JUDGE_OPTIONS = (
    "-DONLINE_JUDGE",
    "-ffp-contract=off",  # a fused multiply-add is not the rule's arithmetic
    f"-idirafter{RUNTIME_DIRECTORY / 'include'}",  # bits/stdc++.h, if the library has none
)
WINDOWS_OPTIONS = ("-static", f"-Wl,--stack={STACK_KIBIBYTES * 1024}")
LINKER_OPTIONS = ("-lm", *(WINDOWS_OPTIONS if sys.platform == "win32" else ()))
EXECUTABLE_NAME = "main.exe"  # Windows needs the suffix; other systems ignore it
INSTRUMENTED_NAME = "instrumented.exe"
ADDRESS_LOOKUP_SECONDS = 3

WARNING_OPTIONS = ("-O2", "-Wall", "-Wextra", "-Wshadow", "-Wfloat-conversion")
# Warnings that correct contest programs get. A filter works with any compiler; options differ.
HARMLESS_WARNING = re.compile(
    r"\[-W(unused-(result|parameter|function|const|local|macros)|sign-compare|misleading-indent"
    r"|missing-(field|braces)|char-subscripts|unknown-pragmas|pragmas|comment|register|vla|reorder"
    r"|deprecated|dangling-else|trigraphs|multichar)"
    r"|shadows a (global|member|field|variable in)|suggest (parentheses around '|explicit braces)"
)


class NativeToolchain(Toolchain):
    compiler_names: tuple[str, ...]
    standards: ClassVar[dict[str, str]]  # each option by its name, in the order tried
    standard_option: str  # the one being tried, and after the build the one that compiles

    def run_compiler(
        self, options: list[str], get_timeout: Callable[[], float] = lambda: COMPILER_SECONDS
    ) -> Outcome:
        arguments = [find_tool(*self.compiler_names), self.standard_option, *JUDGE_OPTIONS]
        arguments += [f"-iquote{self.path.parent}", self.source_name, *options]
        return self.run_tool(arguments, get_timeout, LC_ALL="C")

    def is_standard_unknown(self, outcome: Outcome) -> bool:
        return self.standard_option in outcome.stderr and self.source_name not in outcome.stderr

    def build_program(self) -> Build:
        self.write_source(self.text)
        first_name, *_ = self.standards
        failures = []
        for name, option in self.standards.items():
            self.standard_option = option
            outcome = self.run_compiler(["-O2", "-o", EXECUTABLE_NAME, *LINKER_OPTIONS])
            if outcome.status is Status.COMPLETED:
                note = f"it compiles here as {name}, but not as {first_name}. "
                note += f"Select {name} on the judge."
                program = create_judged_program([str(self.directory / EXECUTABLE_NAME)])
                return Build(program, () if name == first_name else (note,))
            if not self.is_standard_unknown(outcome):
                failures.append(outcome)
            if outcome.status.is_killed:
                break
        self.check_compiler(find_tool(*self.compiler_names), "--version")
        raise self.create_compile_error(failures[0] if failures else outcome)

    def list_warnings(self, get_timeout: Callable[[], float]) -> list[Finding]:
        stderr = self.run_compiler([*WARNING_OPTIONS, "-S"], get_timeout).stderr
        pattern = rf"^{re.escape(self.source_name)}:(\d+):\d+: warning: (.*)"
        return [
            Finding(int(line_number), f"warning: {message.partition(' [-W')[0]}")
            for line_number, message in re.findall(pattern, stderr, re.MULTILINE)
            if not HARMLESS_WARNING.search(message)
        ]

    def build_instrumented(self, get_timeout: Callable[[], float]) -> Iterator[Program]:
        shutil.copy(RUNTIME_DIRECTORY / sanitizers.STACK_TRACE_SOURCE, self.directory)
        for options in sanitizers.BUILDS:
            arguments = [*sanitizers.ASSERTION_OPTIONS, *options, "-o", INSTRUMENTED_NAME]
            outcome = self.run_compiler([*arguments, *LINKER_OPTIONS], get_timeout)
            if outcome.status is Status.COMPLETED:
                executable = str(self.directory / INSTRUMENTED_NAME)
                yield create_judged_program([executable], **sanitizers.VARIABLES)

    def parse_failure(self, run: Run) -> Finding | None:
        trace = run.stderr
        if offsets := sanitizers.STACK_OFFSET.findall(trace):
            command = [find_tool("addr2line"), "-j", ".text", "-e", INSTRUMENTED_NAME, *offsets]
            trace = self.run_tool(command, lambda: ADDRESS_LOOKUP_SECONDS).stdout
        location = re.search(rf"\b{re.escape(self.source_name)}:(\d+)", trace)
        cause = sanitizers.describe_cause(run.stderr)
        return Finding(int(location[1]), cause) if location and cause else None


class CppToolchain(NativeToolchain):
    source_name = "main.cpp"
    compiler_names = ("g++", "clang++")
    standards: ClassVar = {
        "C++17": "-std=gnu++17",
        "C++20": "-std=gnu++2a",  # GCC 8 and 9 know no other spelling
        "C++14": "-std=gnu++14",
        "C++11": "-std=gnu++11",
    }


class CToolchain(NativeToolchain):
    source_name = "main.c"
    compiler_names = ("gcc", "clang")
    standards: ClassVar = {"C11": "-std=gnu11", "C23": "-std=gnu2x"}
