"""Turn the value of `--solver` into a command, compiling a source file where needed."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from checker.program import Command, StartError

SOURCE_SUFFIXES = (".cpp", ".cc", ".cxx", ".c", ".java", ".py", ".js")
FIRST_WORD = re.compile(r"""\s*("[^"]+"|'[^']+'|\S+)""")
SHELL_SYNTAX = re.compile(r"[|&;=$%~]")
PYTHON_ENCODING_DECLARATION = re.compile(r"^#.*coding[:=].*", re.MULTILINE)
JAVA_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
JAVA_PUBLIC_CLASS = re.compile(r"\bpublic\s+(?:final\s+)?class\s+(\w+)")
JAVA_MAIN_CONSTANT = b"\x01\x00\x04main"  # the name `main` in a class file's constant pool
JAVA_OPTIONS = (
    "-Duser.language=en",  # in some locales, Scanner expects decimal commas
    "-Duser.country=US",
    "-XX:+DisplayVMOutputToStderr",  # by default, the JVM's warnings go to stdout
    "-XX:-UsePerfData",
)


class CompileError(Exception):
    """The argument is the compiler's output."""


def find_tool(*names: str) -> str:
    for path in filter(None, map(shutil.which, names)):
        return path
    raise StartError(f"{' or '.join(names)} is not on PATH; install it, or pass a command line")


def run_compiler(arguments: list[str], build_directory: Path) -> None:
    log_path = build_directory / "compiler.log"  # a pipe would stay open in any surviving child
    with log_path.open("wb") as log:
        exit_status = subprocess.call(
            arguments, cwd=build_directory, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
    if exit_status:
        raise CompileError(log_path.read_text(encoding="locale", errors="replace"))


def build_native_command(source: Path, include_directory: Path) -> Command:
    if source.suffix == ".c":
        compiler = [find_tool("gcc", "clang")]
    else:
        compiler = [find_tool("g++", "clang++"), "-std=gnu++17"]
    executable = source.with_name("solver.exe")  # Windows needs the suffix; others ignore it
    options = ["-O2", "-ffp-contract=off", f"-I{include_directory}", "-o", executable.name]
    run_compiler([*compiler, *options, source.name, "-lm"], source.parent)
    return [str(executable)]


def build_java_command(source: Path, text: str) -> Command:
    compiler, directory = find_tool("javac"), source.parent
    if public_class := JAVA_PUBLIC_CLASS.search(JAVA_COMMENT.sub("", text)):
        source = source.rename(source.with_stem(public_class[1]))  # as javac requires
    run_compiler([compiler, "-encoding", "UTF-8", "-d", ".", source.name], directory)
    paths = sorted(directory.rglob("*.class"), key=lambda path: (path.stem != "Main", path))
    main_paths = [path for path in paths if JAVA_MAIN_CONSTANT in path.read_bytes()]
    if not main_paths:
        raise CompileError("No class has a method main(String[]).")
    class_name = ".".join(main_paths[0].relative_to(directory).with_suffix("").parts)
    runtime = Path(compiler).with_name("java")  # the first on PATH may be older than javac
    return [str(runtime), *JAVA_OPTIONS, "-cp", str(directory), class_name]


def build_source_command(path: Path, build_directory: Path) -> Command:
    """Build a UTF-8 copy of the source, which is what a judge receives from a browser."""
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    source = build_directory / (path.stem + path.suffix.lower())
    if source.suffix == ".py":
        text = PYTHON_ENCODING_DECLARATION.sub("#", text)
    source.write_text(text, encoding="utf-8")
    match source.suffix:
        case ".py":
            return [sys.executable, "-X", "utf8", str(source)]
        case ".js":
            return [find_tool("node"), str(source)]
        case ".java":
            return build_java_command(source, text)
        case _:
            return build_native_command(source, path.parent)


def build_command(solver: str, build_directory: Path) -> Command:
    """Return the command for a source file, an executable file or a command line."""
    path = Path(os.path.abspath(os.path.expanduser(solver)))
    is_file = os.path.isfile(path)
    if is_file and path.suffix.lower() in SOURCE_SUFFIXES:
        return build_source_command(path, build_directory)
    if executable := shutil.which(path):
        return [executable]
    if is_file:
        suffixes = ", ".join(SOURCE_SUFFIXES)
        raise StartError(f"{solver} is neither executable nor a source file ({suffixes})")
    first_word = FIRST_WORD.findall(solver)[0].strip("\"'")
    has_shell_syntax = SHELL_SYNTAX.search(solver) and first_word != solver
    if not shutil.which(first_word) and not has_shell_syntax:
        raise StartError(f"no such file or command: {solver} (in {Path.cwd()})")
    return solver
