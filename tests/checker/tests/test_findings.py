"""The source lines of a report: from stack traces, instrumented runs and compiler warnings."""

import pytest

from checker.analysis.findings import collect_findings
from checker.execution.program import Program
from checker.execution.runner import Runner
from checker.tests.support import create_python_program, run_example
from checker.toolchains import sanitizers
from checker.toolchains.base import Finding

# A file name, a source whose fault is on line 2, and a phrase of the message.
CASES = {
    "Python exception": (
        "a.py",
        "def divide(x):\n    return 1 / x\ndivide(0)",
        "ZeroDivisionError",
    ),
    "Python syntax": ("a.py", "x = 1\nif x\n    pass", "SyntaxError"),
    "caught exception": (
        "a.py",
        "def get_first(rows):\n    return rows[0]\ntry:\n    get_first([])\nexcept:\n    pass",
        "IndexError('list index out of range'), which an except clause hides",
    ),
    "NumPy warning": ("a.py", "import numpy\nprint(numpy.zeros(1) / 0)", "invalid value"),
    "Java exception": (
        "Main.java",
        'class Main { public static void main(String[] a) {\nInteger.parseInt("0.5"); } }',
        "NumberFormatException",
    ),
    "JavaScript exception": ("a.js", "const rows = [];\nrows[0].push(1);", "TypeError"),
    "strict mode": (
        "a.js",
        "while (line = readline()) {}\nfor (j = 0; j < 1; j++) print(j);",
        "j is not defined",
    ),
    "array index": (
        "a.c",
        "int rows[2], count = 2; int main(void) {\nrows[count] = 1; }",
        "index",
    ),
    "library assertion": (
        "a.cpp",
        "#include <vector>\nint main() { std::vector<int> v; v.reserve(4); v[1] = 1; }",
        "out-of-bounds index 1",
    ),
    "shadowed variable": (
        "a.c",
        "int main(void) { int shift = 0;\n{ int shift = 1; (void)shift; } return shift; }",
        "shadows",
    ),
}


def collect_example_findings(toolchain, timeout=60):
    runner = Runner(toolchain.build_program(), timeout)
    run = run_example(runner.program)
    assert run.has_failed
    return collect_findings(toolchain, [run], runner)


@pytest.mark.parametrize(("name", "source", "phrase"), CASES.values(), ids=CASES)
def test_line_is_found(create_source_toolchain, name, source, phrase):
    if "numpy" in source:
        pytest.importorskip("numpy")
    (finding,) = collect_example_findings(create_source_toolchain(name, source))
    assert finding.line_number == 2
    assert phrase in finding.message


def test_contest_habits_get_no_warning(create_source_toolchain):
    source = """#include <stdio.h>
    int k; static int get_unused(void) { return 0; }
    int main(int argc, char **argv) { int k; scanf("%d", &k); unsigned m = 3;
        if (k < m) k = k + 1 >> 1; printf("%d", k); }"""
    toolchain = create_source_toolchain("a.c", source)
    toolchain.build_program()
    assert toolchain.list_warnings() == []


def test_at_most_five_lines_are_shown_once_each(create_source_toolchain):
    toolchain = create_source_toolchain("a.py", "print(0)")
    toolchain.list_warnings = lambda: [Finding(index // 2, "warning") for index in range(2, 20)]
    assert [f.line_number for f in collect_example_findings(toolchain)] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("code", ["import time; time.sleep(60)", "raise SystemExit(1)"])
def test_instrumented_build_that_hangs_or_aborts_is_skipped(create_source_toolchain, code):
    toolchain = create_source_toolchain("a.py", "try: 1 / 0\nexcept: pass")
    programs = [create_python_program(code), *toolchain.build_instrumented()]
    toolchain.build_instrumented = lambda: programs
    assert [f.line_number for f in collect_example_findings(toolchain, timeout=2)] == [1]


def test_vector_overrun_gets_its_line_without_address_sanitizer(
    create_source_toolchain, monkeypatch
):
    monkeypatch.setattr(sanitizers, "BUILDS", sanitizers.BUILDS[1:])
    name, source, phrase = CASES["library assertion"]
    (finding,) = collect_example_findings(create_source_toolchain(name, source))
    assert finding.line_number == 2
    assert phrase in finding.message


def test_optional_import_is_not_blamed(create_source_toolchain):
    toolchain = create_source_toolchain("a.py", "try: import no_such_module\nexcept: pass")
    assert collect_example_findings(toolchain) == []


def test_missing_tool_is_skipped(create_source_toolchain):
    toolchain = create_source_toolchain("a.py", "print(0)")
    toolchain.build_instrumented = lambda: [Program(["./no-such-sanitizer"])]
    assert collect_example_findings(toolchain) == []


def test_compiler_without_sanitizers_is_skipped(create_source_toolchain, monkeypatch):
    for name in "BUILDS", "WINDOWS_BUILDS":
        monkeypatch.setattr(sanitizers, name, [("-fsanitize=unknown",)])
    assert collect_example_findings(create_source_toolchain("a.c", "int main(void) {}")) == []
