"""The lines of the report."""

import os
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from checker.diagnosis import Diagnosis
from checker.levels import Level
from checker.mistakes import Mistake
from checker.problem import Problem, compute_expected_output, format_problem
from checker.program import Run, Status

MAX_INPUT_LINES = 21
MAX_STDERR_LINES = 8
MAX_COMPILER_LINES = 30
MAX_LINE_LENGTH = 160
UNLIKELY = "A judge is unlikely to test this."


def format_line(text: str) -> str:
    """Return a program's `text` as one short line without control characters."""
    line = "".join(c if c.isprintable() else "?" for c in text.expandtabs(4))
    half = MAX_LINE_LENGTH // 2
    return line if len(line) <= MAX_LINE_LENGTH else f"{line[:half]} ... {line[-half:]}"


def truncate_lines(text: str, max_count: int) -> list[str]:
    lines = text.splitlines()
    omitted_count = len(lines) - max_count
    return [*lines[:max_count], f"... ({omitted_count} more lines)"] if omitted_count > 1 else lines


def save_input(problem: Problem, output_directory: Path) -> Path:
    """Write the input to a file named for its content; return the path to show."""
    data = format_problem(problem).encode()
    path = output_directory / f"failing-{zlib.crc32(data):08x}.in"
    output_directory.mkdir(exist_ok=True)
    path.write_bytes(data)
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def format_compile_error(compiler_output: str) -> Iterator[str]:
    yield from truncate_lines(compiler_output, MAX_COMPILER_LINES)
    yield "Verdict: wrong"
    yield "Diagnosis: the program does not compile. Correct the first error above."


def format_example(run: Run, input_path: Path, build_directory: Path) -> Iterator[str]:
    yield f"Smallest failing input (saved as {input_path}):"
    yield from truncate_lines(format_problem(run.problem), MAX_INPUT_LINES)
    yield f"Expected output: {' '.join(compute_expected_output(run.problem))}"
    yield f"Actual output:   {format_line(' '.join(run.tokens)) or '(none)'}"
    if run.status is Status.CRASHED and run.stderr.strip():
        yield "End of stderr:"
        lines = run.stderr.replace(f"{build_directory}{os.sep}", "").splitlines()
        # Node.js ends a stack trace with its own frames.
        lines = [line for line in lines if line.strip() and "node:internal" not in line]
        yield from (f"  {format_line(line)}" for line in lines[-MAX_STDERR_LINES:])


def format_mistake(mistake: Mistake) -> str:
    return f"Diagnosis: {mistake.description}. {mistake.fix}"


def format_unexplained_failure(run: Run) -> str:
    if run.status is Status.KILLED:
        return (
            f"Diagnosis: the program {run.cause}. Look for an infinite loop, or for a loop that "
            "waits for more input after row m."
        )
    if run.status is Status.CRASHED:
        return f"Diagnosis: the program crashed ({run.cause})."
    if not run.tokens:
        return "Diagnosis: the program printed nothing. Read from stdin, and print to stdout."
    return "Diagnosis: no catalogued mistake matches the program's outputs."


def format_note(topic: Level, runs: Sequence[Run], diagnosis: Diagnosis | None) -> str:
    failures = [run for run in runs if run.has_failed]
    causes = [run.cause for run in failures if run.cause][-1:]
    advice = topic.advice
    if diagnosis:
        causes = [mistake.description for mistake in diagnosis.mistakes]
        advice = " ".join(mistake.fix for mistake in diagnosis.mistakes)
    summary = f"fails {len(failures)} of {len(runs)} inputs {topic.name}"
    if causes:
        summary += f" ({'; '.join(causes)})"
    likelihood = [UNLIKELY] if topic.is_unlikely else []
    return " ".join([f"Note: {summary}.", *likelihood, advice])
