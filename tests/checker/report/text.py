"""The lines of the report."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from checker.analysis.diagnosis import Diagnosis
from checker.analysis.investigation import TIME_LIMIT_SECONDS, Investigation, Part
from checker.cases.levels import UNLIKELY, Topic
from checker.execution.process import Status
from checker.execution.program import JUDGE_SECONDS, Run
from checker.problem import Problem, compute_expected_output, format_problem, get_problem_size
from checker.report.guidance import format_location
from checker.toolchains.base import Finding

MAX_INPUT_LINES = 13
MAX_OUTPUT_LINES = 4
MAX_STDERR_LINES = 6
MAX_COMPILER_LINES = 30
MAX_LINE_LENGTH = 160
ADVICE_BY_STATUS = {
    Status.CRASHED: "",
    Status.TIMED_OUT: "Look for an infinite loop, or for a loop that reads on after row m.",
    Status.OUT_OF_MEMORY: "Look for a very large array, or for a list that never stops growing.",
    Status.OUTPUT_OVERFLOW: "Look for an infinite loop that prints.",
}


def format_line(text: str) -> str:
    """Return a program's `text` as one short line without control characters."""
    line = "".join(c if c.isprintable() else "?" for c in text.expandtabs(4))
    half = MAX_LINE_LENGTH // 2
    return line if len(line) <= MAX_LINE_LENGTH else f"{line[:half]} ... {line[-half:]}"


def truncate_lines(text: str, max_count: int) -> list[str]:
    lines = text.splitlines()
    omitted_count = len(lines) - max_count
    return [*lines[:max_count], f"... ({omitted_count} more lines)"] if omitted_count > 1 else lines


def format_count(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def format_score(runs: Sequence[Run], problem_count: int) -> str:
    score = f"{sum(not run.has_failed for run in runs)} of {problem_count} passed"
    return score if len(runs) == problem_count else f"{score}, {problem_count - len(runs)} not run"


def format_compile_error(compiler_output: str) -> Iterator[str]:
    yield from truncate_lines(compiler_output, MAX_COMPILER_LINES)
    yield "Verdict: wrong"
    yield "Diagnosis: the program does not compile. Correct the first error above."


def save_input(problem: Problem, output_directory: Path) -> tuple[bool, str]:
    """Write the input to a file named for its content; return the success, and a phrase on it."""
    data = format_problem(problem).encode()
    path = output_directory / f"failing-{zlib.crc32(data):08x}.in"
    shown_path = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    try:
        output_directory.mkdir(exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        return False, f"cannot write {shown_path}: {error.strerror}"
    return True, f"saved as {shown_path}"


def format_outputs(run: Run) -> Iterator[str]:
    yield f"Expected output: {format_line(' '.join(compute_expected_output(run.problem)))}"
    text = "\n".join(filter(None, map(str.strip, run.stdout.splitlines())))
    first, *others = map(format_line, truncate_lines(text or "(none)", MAX_OUTPUT_LINES))
    yield f"Actual output:   {first}"
    yield from (f"                 {line}" for line in others)
    if text and not run.is_completed:
        yield f"After this output, the program {run.description}."


def format_example(run: Run, output_directory: Path) -> Iterator[str]:
    is_saved, save_message = save_input(run.problem, output_directory)
    yield f"Smallest failing input ({save_message}):"
    text = format_problem(run.problem)
    yield from truncate_lines(text, MAX_INPUT_LINES) if is_saved else text.splitlines()
    yield from format_outputs(run)


def format_stderr(run: Run) -> Iterator[str]:
    # Node.js ends a stack trace with its own frames.
    lines = [line for line in run.stderr.splitlines() if line.strip() and "node:" not in line]
    if lines:
        yield "End of stderr:"
        yield from (f"  {format_line(line)}" for line in lines[-MAX_STDERR_LINES:])


def format_findings(findings: list[Finding], source: str) -> Iterator[str]:
    texts = dict(enumerate(source.split("\n"), start=1))
    for line_number, message in findings:
        yield format_line(f"Line {line_number}: {message}")
        if text := texts.get(line_number, "").strip():
            yield f"  {format_line(text)}"


def format_abnormal_runs(runs: list[Run], example: Run, output_directory: Path) -> Iterator[str]:
    """Yield a diagnosis for each way in which runs have crashed or been killed."""
    for status, advice in ADVICE_BY_STATUS.items():
        if matching := [run for run in runs if run.status is status]:
            description, *others = {run.description for run in matching}
            line = f"Diagnosis: the program {status.value if others else description}"
            line += f" on {format_count(len(matching), 'input')}"
            if example.status is not status:
                problem = min((run.problem for run in matching), key=get_problem_size)
                _, save_message = save_input(problem, output_directory)
                line += f" (k = {problem.k}, m = {problem.m}, n = {problem.n}; {save_message})"
            yield f"{line}. {advice}".rstrip()


def format_diagnosis(investigation: Investigation, output_directory: Path) -> list[str]:
    runs, diagnosis = investigation.runs, investigation.diagnosis
    lines: list[str] = []
    if diagnosis:
        lines += (f"Diagnosis: {each.description}. {each.fix}" for each in diagnosis.mistakes)
        # It explains the crashes too, except on a large input, which the model does not run.
        runs = [run for run in runs if run.status.is_killed or run.problem.is_large]
    lines += format_abnormal_runs(runs, investigation.example, output_directory)
    if not lines and Part.DIAGNOSIS not in investigation.missing_parts:
        return ["Diagnosis: no catalogued mistake matches the program's outputs."]
    return lines


def format_failure(
    investigation: Investigation, source: str, output_directory: Path
) -> Iterator[str]:
    runs, example = investigation.runs, investigation.example
    yield from format_example(example, output_directory)
    if investigation.location:
        yield from map(format_line, format_location(investigation.location, example))
    yield from format_findings(investigation.findings, source)
    crashes = [run for run in (example, *runs) if run.status is Status.CRASHED]
    if crashes and not investigation.findings:
        yield from format_stderr(crashes[0])
    yield from format_diagnosis(investigation, output_directory)
    yield from (f"Hint: {hint}" for hint in investigation.hints)
    if parts := ", ".join(investigation.missing_parts):
        yield f"The search stopped at its limit of {TIME_LIMIT_SECONDS} s. Omitted: {parts}."


def format_note(text: str) -> str:
    return f"Note: {text}"


def format_slow_run(run: Run) -> str:
    return (
        f"a run took {run.seconds:.1f} s, with m = {run.problem.m}. "
        f"The judge allows {JUDGE_SECONDS} s, but it is another machine."
    )


def format_deviation(topic: Topic, runs: Sequence[Run], diagnosis: Diagnosis | None) -> str:
    failures = [run for run in runs if run.has_failed]
    causes = [f"it {run.description}" for run in failures if not run.is_completed][:1]
    advice = topic.advice
    if diagnosis:
        causes = [mistake.description for mistake in diagnosis.mistakes]
        advice = " ".join([UNLIKELY, *(mistake.fix for mistake in diagnosis.mistakes)])
    summary = f"fails {len(failures)} of {format_count(len(runs), 'input')} {topic.description}"
    if causes:
        summary += f": {'; '.join(causes)}"
    return f"{summary}. {advice}"
