"""A source file is built and run as on a judge: one test or more for each difference."""

import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

import pytest

from checker.check import Options, check_solver
from checker.errors import CompileError, OptionError, StartError
from checker.execution.process import Outcome, Status
from checker.tests.support import run_example
from checker.toolchains import base, create_toolchain, parse_command

GBK_TEXT = "聚类识别".encode("gbk")
JAVA_MAIN = """public static void main(String[] arguments) {
    if (System.getProperty("ONLINE_JUDGE") != null && recurse(500000) > 0) System.out.print("2 2");
}
static int recurse(int depth) { return depth == 0 ? 0 : recurse(depth - 1) + 1; }"""
CPP_MAIN = 'int main() { std::puts("2 2"); }'


def require_compiler(*command):
    """Skip the test unless `command` can preprocess C++."""
    arguments, source = [*command, "-E", "-xc++", "-"], b"#include <cstddef>"
    is_installed = shutil.which(command[0])
    if not is_installed or subprocess.run(arguments, input=source, capture_output=True).returncode:
        pytest.skip(f"{' '.join(command)} is not available")


def build_and_run(toolchain):
    """Assert that the program prints "2 2"; return the notes of its build."""
    run = run_example(toolchain.build_program())
    assert not run.has_failed, run
    return toolchain.notes


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("random.py", "# coding: gbk\nimport random; print(random.randint(2, 2), 2)  # "),
        ("main.js", 'console.log("2 2"); // '),
        ("MAIN.CPP", f"#include <cstdio>\n{CPP_MAIN} // "),
    ],
    ids=["Python", "JavaScript", "C++"],
)
def test_file_name_and_gbk_comment_do_not_matter(create_source_toolchain, name, source):
    assert build_and_run(create_source_toolchain(name, source.encode() + GBK_TEXT + b"\r\n")) == []


def test_online_judge_is_defined_and_a_large_local_array_fits(create_source_toolchain):
    source = """#include <stdio.h>
    int main(void) {
        volatile char table[130 << 20];
        table[0] = table[sizeof table - 1] = 2;
    #ifdef ONLINE_JUDGE
        printf("2 %d", table[0]);
    #endif
    }"""
    if sys.platform == "darwin":
        source = source.replace("130", "60")  # the system allows 64 MB
    assert build_and_run(create_source_toolchain("main.c", source)) == []


@pytest.mark.parametrize(
    ("condition", "standard"),
    [("> 201703", "C++20"), ("< 201703", "C++14"), ("== 201103", "C++11")],
)
def test_other_standard_gets_a_note(create_source_toolchain, condition, standard):
    require_compiler("g++", "-std=gnu++2a")
    source = f'#include <cstdio>\nstatic_assert(__cplusplus {condition}, "");\n{CPP_MAIN}'
    (note,) = build_and_run(create_source_toolchain("main.cpp", source))
    assert f"Select {standard} on the judge" in note


def test_standard_that_the_compiler_lacks_gets_no_note(create_source_toolchain):
    toolchain = create_source_toolchain("main.cpp", f"#include <cstdio>\n{CPP_MAIN}")
    toolchain.standards = {"C++99": "-std=c++99", "C++11": "-std=c++11"}
    assert build_and_run(toolchain) == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("#include <Windows.h>", "Windows.h"),
        ("#include <conio.h>", "conio.h"),
        ('#include <stdio.h>\nvoid read(int *k) { scanf_s("%d", k); }', "scanf_s"),
        ("// #include <windows.h>\n/* scanf_s\n*/", None),
        ("#ifdef _WIN32\n#include <windows.h>\n#endif", None),
        (
            '#include <stdio.h>\n#define scanf_s scanf\nvoid read(int *k) { scanf_s("%d", k); }',
            None,
        ),
    ],
)
def test_windows_only_name_gets_a_note_with_any_verdict(
    create_source_toolchain, capsys, text, name
):
    toolchain = create_source_toolchain("main.cpp", f"{text}\nint main() {{ return 1; }}")
    assert check_solver(str(toolchain.path), Options(60, False, toolchain.directory)) == 1
    assert re.findall(r"Note: it uses (\S+),", capsys.readouterr().out) == ([name] if name else [])


@pytest.mark.parametrize(("source", "has_note"), [("int main() {}", False), ("int main() {", True)])
def test_compile_error_under_clang_gets_a_note(create_source_toolchain, source, has_note):
    require_compiler("clang++")
    toolchain = create_source_toolchain("main.cpp", source)
    toolchain.compiler_names = ("clang++",)
    with pytest.raises(CompileError) if has_note else nullcontext():
        toolchain.build_program()
    assert ["GCC may accept" in note for note in toolchain.notes] == [True] * has_note


def test_tool_keeps_its_temporary_files_in_the_build_directory(create_source_toolchain):
    toolchain = create_source_toolchain("main.py", "")
    toolchain.run_tool(sys.executable, "-c", "import tempfile; tempfile.mkstemp('.left')")
    assert len(list(toolchain.directory.glob("*.left"))) == 1


@pytest.mark.parametrize(
    ("name", "source"),
    [("main.cpp", f"#include <cstdio>\n{CPP_MAIN}"), ("Main.java", f"class Main {{{JAVA_MAIN}}}")],
    ids=["C++", "Java"],
)
def test_temporary_directory_may_have_a_chinese_name(
    create_source_toolchain, monkeypatch, name, source
):
    path = create_source_toolchain(name, source).path
    monkeypatch.setattr(tempfile, "tempdir", str(path.parent))
    with base.create_build_directory() as directory:
        assert build_and_run(create_toolchain(str(path), directory)) == []
    assert not directory.exists()


def test_compile_error_is_that_of_the_first_known_standard(create_source_toolchain):
    source = "#if __cplusplus == 201402\n#error first\n#endif\n#error second\n"
    toolchain = create_source_toolchain("attempt.cpp", source)
    toolchain.standards = {"C++99": "-std=c++99", "C++14": "-std=c++14", "C++11": "-std=c++11"}
    with pytest.raises(CompileError, match=r"^attempt\.cpp:2:.*first"):
        toolchain.build_program()


def test_library_without_bits_header_gets_the_substitute(create_source_toolchain):
    require_compiler("clang++", "-stdlib=libc++")
    source = "#include <bits/stdc++.h>\nstd::map<int, std::vector<double>> groups;\n" + CPP_MAIN
    toolchain = create_source_toolchain("main.cpp", source)
    toolchain.compiler_names, toolchain.standards = ("clang++",), {"libc++": "-stdlib=libc++"}
    assert build_and_run(toolchain) == []


def test_substitute_header_is_on_the_include_path(create_source_toolchain):
    source = "#include <bits/stdc++.h>\n"
    toolchain = create_source_toolchain("main.cpp", source)
    toolchain.write_source(source)
    toolchain.standard_option = "-std=gnu++11"
    dependencies = toolchain.run_compiler("-nostdinc", "-M", "-MG").stdout
    assert "runtime" in dependencies and "unordered_map" in dependencies


def test_pause_prints_nothing(create_source_toolchain):
    source = "import os; print(2, 2, flush=True); os.system('pause')"
    assert build_and_run(create_source_toolchain("main.py", source)) == []


def test_windows_program_finds_no_shell(tmp_path, monkeypatch):
    (tmp_path / "cmd.exe").touch()
    monkeypatch.setattr(base.os, "get_exec_path", lambda: [str(tmp_path), "tools"])
    variables = base.hide_windows_shell()
    assert variables["PATH"] == "tools"
    assert not shutil.which(variables["COMSPEC"])


@pytest.mark.parametrize(
    "source",
    [
        "var rows = []; while (s = readline()) rows.push(s); print(rows[0][0], rows.length - 3);",
        """const readline = require("readline"), print = console.log;
        readline.createInterface({ input: process.stdin }).once("line", (l) => print(l[0], 2));""",
        'console.log(require("fs").readFileSync("/dev/stdin", "utf8")[0], 2);',
    ],
    ids=["V8", "Node.js", "/dev/stdin"],
)
def test_javascript_template_runs(create_source_toolchain, source):
    assert build_and_run(create_source_toolchain("main.js", source)) == []


@pytest.mark.parametrize(
    ("source", "class_name"),
    [
        ("class A { public class B {} } public class Main {%s}", None),
        ("package p; class A {} public class Solution {%s}", "p.Solution"),
    ],
)
def test_java_class_runs_under_any_name(create_source_toolchain, source, class_name):
    source = (source % JAVA_MAIN).encode() + b" // " + GBK_TEXT
    notes = build_and_run(create_source_toolchain("a-1.java", source))
    assert [note.split(". ")[0] for note in notes] == (
        [f"the class is {class_name}"] if class_name else []
    )


def test_java_error_is_utf8_under_any_code_page(create_source_toolchain, monkeypatch):
    names = ("file", "sun.stderr", "stderr")
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", " ".join(f"-D{name}.encoding=GBK" for name in names))
    with pytest.raises(CompileError, match="聚类识别"):
        create_source_toolchain("Main.java", "class Main { int k } // 聚类识别").build_program()


def test_java_heap_fits_the_memory_limit_and_a_large_array(create_source_toolchain):
    source = """class Main { public static void main(String[] arguments) {
        byte[] table = new byte[300 << 20];
        System.out.print("2 " + (Runtime.getRuntime().maxMemory() <= 400 << 20 ? 2 : 0)); } }"""
    assert build_and_run(create_source_toolchain("Main.java", source)) == []


def test_package_json_above_the_build_directory_is_ignored(create_source_toolchain, tmp_path):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    assert build_and_run(create_source_toolchain("main.js", 'require("fs"); print(2, 2)')) == []


def test_source_file_cannot_overwrite_the_users_files(create_source_toolchain, monkeypatch):
    toolchain = create_source_toolchain("main.py", "open('out.txt', 'w'); print(2, 2)")
    monkeypatch.chdir(toolchain.path.parent)
    Path("out.txt").write_text("kept")
    build_and_run(toolchain)
    assert sorted(path.name for path in Path().iterdir()) == ["main.py", "out.txt"]
    assert Path("out.txt").read_text() == "kept"


def test_command_line_runs_in_the_current_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("main.py").write_text("print(2, 2)")
    assert not run_example(parse_command(f'"{sys.executable}" main.py')).has_failed


@pytest.mark.parametrize(
    ("solver", "message"),
    [
        ("mian.cpp", "no such file or command: mian.cpp"),
        ("./missing --flag", "no such file or command"),
        ("main.go", "neither executable nor a source file"),
        ("main.cpp", r"g\+\+ or clang\+\+ is not on PATH"),
    ],
)
def test_missing_file_or_compiler_is_named(tmp_path, monkeypatch, solver, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    Path("main.cpp").touch()
    Path("main.go").touch()
    with pytest.raises(StartError if solver == "main.cpp" else OptionError, match=message):
        toolchain = create_toolchain(solver, tmp_path)
        toolchain.build_program() if toolchain else parse_command(solver)


def test_utf16_source_is_one_line(create_source_toolchain):
    with pytest.raises(OptionError, match=r"save main\.py as UTF-8"):
        create_source_toolchain("main.py", "print(2, 2)".encode("utf-16"))


def test_compiler_that_does_not_work_is_not_a_verdict(create_source_toolchain, monkeypatch):
    toolchain = create_source_toolchain("main.c", "int main(void) {}")
    failure = Outcome(Status.CRASHED, stderr="No developer tools were found.\nInstall them.")
    monkeypatch.setattr(base, "run_process", lambda *arguments: failure)
    with pytest.raises(StartError, match=r"does not work: No developer tools were found\.$"):
        toolchain.build_program()
