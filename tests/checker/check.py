"""Check a program level by level, and print the progress, the verdict and the report."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from checker.analysis.diagnosis import Diagnosis, diagnose_runs
from checker.analysis.investigation import Subject, investigate_failure
from checker.cases import levels
from checker.cases.levels import Level
from checker.errors import CompileError
from checker.execution.program import JUDGE_SECONDS, Run
from checker.execution.runner import Runner
from checker.problem import Problem
from checker.report import text
from checker.toolchains import create_toolchain, parse_command
from checker.toolchains.base import Toolchain, create_build_directory
from checker.user_input import create_subject, read_user_input


@dataclass(frozen=True)
class Options:
    timeout: float
    is_strict: bool
    output_directory: Path  # for a failing input
    input_path: str | None = None  # to check in place of the levels


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)


def create_level_subject(level: Level, runs: list[Run]) -> Subject:
    def diagnose(_: Runner) -> Diagnosis | None:
        return diagnose_runs(runs, level.catalogue)

    return Subject(runs, level.is_member, diagnose, level.needs_probes)


@dataclass(frozen=True)
class Checker:
    runner: Runner
    options: Options
    toolchain: Toolchain | None = None  # of a source file

    def run_with_progress(self, title: str, batches: list[list[Problem]]) -> list[list[Run]]:
        """Return the runs of each batch. Killed runs end only their own batch."""
        print(f"{title}: ", end="", flush=True)
        runs_by_batch: list[list[Run]] = []
        for problems in batches:
            runs_by_batch.append([])
            for run in self.runner.generate_runs(problems):
                print("F" if run.has_failed else ".", end="", flush=True)
                runs_by_batch[-1].append(run)
        all_runs = [run for runs in runs_by_batch for run in runs]
        print(f" {text.format_score(all_runs, sum(map(len, batches)))}")
        return runs_by_batch

    def collect_environment_notes(self) -> list[str]:
        notes = list(self.toolchain.notes) if self.toolchain else []
        slowest = self.runner.slowest_run
        if slowest and slowest.seconds > JUDGE_SECONDS:
            # Only a repeat counts, since other runs or a virus scanner can delay the first.
            repeat = self.runner.run_problem(slowest.problem)
            if repeat.seconds > JUDGE_SECONDS:
                notes.append(text.format_slow_run(repeat))
        return notes

    def report_failure(self, verdict: str, subject: Subject) -> int:
        """Print the verdict and the report; return the exit status."""
        print_lines([f"Verdict: {verdict}", "Searching for the cause..."])
        investigation = investigate_failure(self.runner, subject, self.toolchain)
        source = self.toolchain.text if self.toolchain else ""
        print_lines(text.format_failure(investigation, source, self.options.output_directory))
        print_lines(map(text.format_note, self.collect_environment_notes()))
        return 1

    def report_pass(self, deviation_notes: list[str], failures: list[Run]) -> int:
        """Return the exit status."""
        notes = [*self.collect_environment_notes(), *deviation_notes]
        print_lines(["Verdict: passed", *map(text.format_note, notes)])
        if not (self.options.is_strict and notes):
            return 0
        print("With --solver-strict, each note is a failure.")
        if failures:
            example = min(failures, key=lambda run: run.problem.m)
            print_lines(text.format_example(example, self.options.output_directory))
        return 1

    def check_levels(self) -> int:
        """Return the exit status."""
        for build_level in levels.build_ordinary_level, levels.build_edge_level:
            level = build_level()
            (runs,) = self.run_with_progress(level.name, [level.problems])
            if any(run.has_failed for run in runs):
                return self.report_failure(level.verdict, create_level_subject(level, runs))
        return self.check_topics()

    def check_topics(self) -> int:
        """Run the last level, whose failures are only notes; return the exit status."""
        is_strict = self.options.is_strict
        topics = [topic for topic in levels.build_topics() if is_strict or not topic.is_strict_only]
        runs_by_topic = self.run_with_progress("Unlikely on a judge", [t.problems for t in topics])
        notes = []
        for topic, runs in zip(topics, runs_by_topic, strict=True):
            if any(run.has_failed for run in runs):
                diagnosis = diagnose_runs(runs, topic.catalogue) if topic.catalogue else None
                notes.append(text.format_deviation(topic, runs, diagnosis))
        return self.report_pass(notes, [r for runs in runs_by_topic for r in runs if r.has_failed])

    def check_input(self, problem: Problem) -> int:
        """Return the exit status for the user's input, which decides the verdict alone."""
        ((run,),) = self.run_with_progress("Your input", [[problem]])
        if not run.has_failed:
            print("Only this input was run. To run all the others, omit --solver-input.")
            return self.report_pass([], [])
        print_lines(text.format_outputs(run))
        return self.report_failure("wrong", create_subject(run))


def check_solver(solver: str, options: Options) -> int:
    """Return the exit status for `--solver=solver`."""
    problem = read_user_input(options.input_path) if options.input_path is not None else None
    print(f"Checking {solver}")
    with create_build_directory() as directory:
        toolchain = create_toolchain(solver, directory)
        try:
            program = toolchain.build_program() if toolchain else parse_command(solver)
        except CompileError as error:
            print_lines(text.format_compile_error(str(error)))
            print_lines(map(text.format_note, toolchain.notes if toolchain else []))
            return 1
        checker = Checker(Runner(program, options.timeout), options, toolchain)
        return checker.check_input(problem) if problem else checker.check_levels()
