"""C and C++, with GCC, MinGW or Clang."""

import re
import shutil
import sys
from collections.abc import Iterator
from typing import ClassVar

from checker.execution.process import Outcome
from checker.execution.program import Program, Run
from checker.toolchains import sanitizers
from checker.toolchains.base import (
    RUNTIME_DIRECTORY,
    STACK_KIBIBYTES,
    Finding,
    Toolchain,
    find_tool,
)

JUDGE_OPTIONS = (
    "-DONLINE_JUDGE",
    "-ffp-contract=off",  # a fused multiply-add is not the rule's arithmetic
    f"-idirafter{RUNTIME_DIRECTORY / 'include'}",  # bits/stdc++.h, if the library has none
)
WINDOWS_OPTIONS = ("-static", f"-Wl,--stack={STACK_KIBIBYTES * 1024}")
X87_TARGET = re.compile(r"^Target: (i\d86|mingw32)", re.MULTILINE)  # 32-bit x86, in `gcc -v`
SSE_OPTIONS = ("-msse2", "-mfpmath=sse")  # x87 registers round to 80 bits, not to doubles
EXECUTABLE_NAME = "main.exe"  # Windows needs the suffix; other systems ignore it
INSTRUMENTED_NAME = "instrumented.exe"

WINDOWS_ONLY_NAME = re.compile(r"\b(windows\.h|conio\.h|scanf_s)\b", re.IGNORECASE)
# Where such a name is harmless: comments, #if blocks, and all that follows its own #define.
PORTABLE_TEXT = re.compile(
    r"//[^\n]*|/\*.*?\*/|#\s*if.*?#\s*endif|#\s*define\s+scanf_s.*", re.DOTALL
)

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
    version_text = ""  # from `gcc -v`
    standard_option = ""  # the one being tried, and after the build the one that compiles

    @property
    def targets_windows(self) -> bool:
        return sys.platform == "win32" or "-mingw32\n" in self.version_text

    def run_compiler(self, *options: str) -> Outcome:
        arguments = [find_tool(*self.compiler_names), self.standard_option, *JUDGE_OPTIONS]
        arguments += SSE_OPTIONS if X87_TARGET.search(self.version_text) else ()
        arguments += [f"-iquote{self.path.parent}", self.source_name, *options]
        return self.run_tool(*arguments, LC_ALL="C")

    def link_executable(self, name: str, *options: str) -> Outcome:
        windows_options = WINDOWS_OPTIONS if self.targets_windows else ()
        return self.run_compiler(*options, "-o", name, "-lm", *windows_options)

    def is_standard_unknown(self, outcome: Outcome) -> bool:
        return self.standard_option in outcome.stderr and self.source_name not in outcome.stderr

    def build_program(self) -> Program:
        self.write_source(self.text)
        self.version_text = self.read_version(find_tool(*self.compiler_names), "-v")
        if names := dict.fromkeys(WINDOWS_ONLY_NAME.findall(PORTABLE_TEXT.sub("", self.text))):
            self.notes.append(f"it uses {' and '.join(names)}, which a judge on Linux lacks.")
        rejections: dict[str, Outcome] = {}  # by standard, of those that the compiler knows
        for name, option in self.standards.items():
            self.standard_option = option
            outcome = self.link_executable(EXECUTABLE_NAME, "-O2")
            if outcome.is_completed:
                if rejections:
                    summary = f"it compiles here as {name}, but not as {next(iter(rejections))}."
                    self.notes.append(f"{summary} Select {name} on the judge.")
                return self.create_judged_program([str(self.directory / EXECUTABLE_NAME)])
            if not self.is_standard_unknown(outcome):
                rejections[name] = outcome
            if outcome.status.is_killed:
                break
        if "clang version" in self.version_text:
            self.notes.append("the compiler here is Clang. A judge's GCC may accept the program.")
        raise self.create_compile_error(next(iter(rejections.values()), outcome))

    def list_warnings(self) -> list[Finding]:
        stderr = self.run_compiler(*WARNING_OPTIONS, "-S").stderr
        pattern = rf"^{re.escape(self.source_name)}:(\d+):\d+: warning: (.*)"
        return [
            Finding(int(line_number), f"warning: {message.partition(' [-W')[0]}")
            for line_number, message in re.findall(pattern, stderr, re.MULTILINE)
            if not HARMLESS_WARNING.search(message)
        ]

    def build_instrumented(self) -> Iterator[Program]:
        shutil.copy(RUNTIME_DIRECTORY / sanitizers.STACK_TRACE_SOURCE, self.directory)
        for options in sanitizers.WINDOWS_BUILDS if self.targets_windows else sanitizers.BUILDS:
            outcome = self.link_executable(INSTRUMENTED_NAME, *sanitizers.COMMON_OPTIONS, *options)
            if outcome.is_completed:
                executable = str(self.directory / INSTRUMENTED_NAME)
                yield self.create_judged_program([executable], **sanitizers.VARIABLES)

    def parse_stderr(self, run: Run) -> Finding | None:
        trace = run.stderr
        if offsets := sanitizers.STACK_OFFSET.findall(trace):  # only on MinGW
            command = [find_tool("addr2line"), "-j", ".text", "-e", INSTRUMENTED_NAME, *offsets]
            trace = self.run_tool(*command).stdout
        frame = re.search(rf"\b{re.escape(self.source_name)}:(\d+)", trace)
        cause = sanitizers.describe_cause(run.stderr)
        return Finding(int(frame[1]), cause) if frame and cause else None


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
