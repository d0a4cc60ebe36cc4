"""MinGW's builds: with the compiler itself on Windows, and elsewhere with its cross-compiler."""

import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from checker.tests.support import run_example
from checker.toolchains import native

IS_WINDOWS = sys.platform == "win32"


@pytest.fixture
def create_mingw_toolchain(create_source_toolchain):
    def create(source, architecture="x86_64"):
        compiler = "g++" if IS_WINDOWS else f"{architecture}-w64-mingw32-g++"
        if not shutil.which(compiler):
            pytest.skip(f"{compiler} is not installed")
        toolchain = create_source_toolchain("main.cpp", source)
        toolchain.compiler_names = (compiler,)
        return toolchain

    return create


@pytest.fixture(scope="module")
def run_windows_program(tmp_path_factory):
    """A function that runs a program on the example; outside Windows, under Wine."""
    if IS_WINDOWS:
        yield run_example
        return
    if not shutil.which("wine"):
        pytest.skip("wine is not installed")
    command = ["env", f"WINEPREFIX={tmp_path_factory.mktemp('wine')}", "WINEDEBUG=-all"]
    # Started here, Wine's own processes are not ended as the orphans of a run.
    subprocess.run([*command, "wineserver", "--persistent=60"], check=True)
    subprocess.run([*command, "wineboot"], check=True, stderr=subprocess.DEVNULL)
    yield lambda program: run_example(
        replace(program, command=[*command, "wine", program.command[-1]])
    )
    subprocess.run([*command, "wineserver", "--kill"])


def test_program_needs_no_mingw_library_and_has_a_large_stack(create_mingw_toolchain):
    toolchain = create_mingw_toolchain("int main() { throw new int; }")
    toolchain.build_program()
    objdump = toolchain.compiler_names[0].replace("g++", "objdump")
    headers = toolchain.run_tool(objdump, "-p", native.EXECUTABLE_NAME).stdout
    assert "DLL Name: KERNEL32" in headers and "DLL Name: lib" not in headers
    assert int(headers.partition("SizeOfStackReserve")[2].split()[0], 16) >= 128 << 20


def test_32_bit_build_rounds_each_operation_to_a_double(create_mingw_toolchain):
    source = 'static_assert(__FLT_EVAL_METHOD__ == 0, "x87"); int main() {}'
    toolchain = create_mingw_toolchain(source, "i686")
    toolchain.build_program()  # a CompileError otherwise
    assert toolchain.notes == []


@pytest.mark.parametrize(
    ("source", "phrase"),
    [
        ("int rows[2], count = 3; int main() {\nrows[count] = 1; }", "index out of range"),
        ("#include <vector>\nint main() { std::vector<int> v(1); v[1] = 1; }", "index 1"),
    ],
    ids=["trap", "assertion"],
)
def test_tracer_gives_the_line(create_mingw_toolchain, run_windows_program, source, phrase):
    toolchain = create_mingw_toolchain(source)
    toolchain.build_program()
    finding = toolchain.parse_stderr(run_windows_program(next(toolchain.build_instrumented())))
    assert finding.line_number == 2
    assert phrase in finding.message
