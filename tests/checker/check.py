"""Check a program level by level, and print the progress and the report."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from checker import levels, report
from checker.command import CompileError, build_command
from checker.diagnosis import Diagnosis, diagnose_runs
from checker.facts import list_facts
from checker.levels import Level
from checker.problem import Problem
from checker.program import Program, Run
from checker.shrinking import shrink_failure


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)


@dataclass(frozen=True)
class Checker:
    program: Program
    build_directory: Path
    output_directory: Path

    def run_with_progress(self, title: str, problems: list[Problem]) -> list[Run]:
        print(f"{title}: ", end="", flush=True)
        runs = []
        for run in self.program.run_problems(problems):
            print("F" if run.has_failed else ".", end="", flush=True)
            runs.append(run)
        skipped = f", {len(problems) - len(runs)} not run" if len(runs) < len(problems) else ""
        print(f" {sum(not run.has_failed for run in runs)} of {len(problems)} passed{skipped}")
        return runs

    def print_example(self, run: Run) -> None:
        input_path = report.save_input(run.problem, self.output_directory)
        print_lines(report.format_example(run, input_path, self.build_directory))

    def print_failure(self, level: Level, runs: list[Run], diagnosis: Diagnosis | None) -> None:
        example = shrink_failure(
            self.program, runs, level, diagnosis.behavior if diagnosis else None
        )
        self.print_example(example)
        if diagnosis:
            print_lines(map(report.format_mistake, diagnosis.mistakes))
        else:
            print(report.format_unexplained_failure(example))
            print_lines(list_facts(self.program, runs, example))

    def check_beyond_statement(self) -> tuple[list[str], list[Run]]:
        """Return a note for each topic that fails, and the failing runs."""
        topics = levels.build_beyond_topics()
        problems = [problem for topic in topics for problem in topic.problems]
        runs = self.run_with_progress("Beyond the statement", problems)
        notes = []
        for topic in topics:
            topic_runs = [run for run in runs if run.problem in topic.problems]
            if any(run.has_failed for run in topic_runs):
                notes.append(
                    report.format_note(topic, topic_runs, diagnose_runs(topic_runs, topic))
                )
        return notes, [run for run in runs if run.has_failed]

    def check_levels(self, is_strict: bool) -> int:
        """Return the exit status."""
        for build_level, verdict in (
            (levels.build_ordinary_level, "wrong"),
            (levels.build_edge_level, "wrong on edge cases (every ordinary input passed)"),
        ):
            level = build_level()
            runs = self.run_with_progress(level.name, level.problems)
            if any(run.has_failed for run in runs):
                print(f"Verdict: {verdict}")
                print("Searching for the cause...")
                self.print_failure(level, runs, diagnose_runs(runs, level))
                return 1
        notes, deviations = self.check_beyond_statement()
        print_lines(["Verdict: passed", *notes])
        if is_strict and deviations:
            print("With --solver-strict, each note is a failure.")
            self.print_example(min(deviations, key=lambda run: run.problem.m))
            return 1
        return 0


def check_solver(solver: str, timeout: float, is_strict: bool, output_directory: Path) -> int:
    """Return the exit status for `--solver=solver`; save a failing input in `output_directory`."""
    print(f"Checking {solver}")
    with TemporaryDirectory(prefix="solver-", ignore_cleanup_errors=True) as directory_name:
        build_directory = Path(directory_name)
        try:
            program = Program(build_command(solver, build_directory), timeout)
        except CompileError as error:
            print_lines(report.format_compile_error(str(error)))
            return 1
        return Checker(program, build_directory, output_directory).check_levels(is_strict)
