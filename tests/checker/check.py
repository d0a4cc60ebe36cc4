"""Check a program level by level, and print the progress, the verdict and the report."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from checker.analysis.diagnosis import diagnose_runs
from checker.analysis.investigation import Subject, investigate_failure
from checker.cases import levels
from checker.cases.levels import Topic
from checker.execution.program import JUDGE_SECONDS, Run
from checker.execution.runner import Deadline, Runner
from checker.problem import Problem
from checker.report import text
from checker.toolchains import create_toolchain, parse_command
from checker.toolchains.base import Build, CompileError, Toolchain
from checker.user_input import create_subject, read_user_input

# How long a level, or a topic, continues after its first failure.
LEVEL_SECONDS = 7
TOPIC_SECONDS = 3


@dataclass(frozen=True)
class Options:
    timeout: float
    is_strict: bool
    output_directory: Path  # for a failing input
    input_path: str | None = None  # to check in place of the levels


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)


def has_failure(runs: Iterable[Run]) -> bool:
    return any(run.has_failed for run in runs)


def describe_deviation(topic: Topic, runs: list[Run]) -> str:
    diagnosis = None
    if topic.catalogue:
        with suppress(TimeoutError):  # the note then has the topic's own advice
            diagnosis = diagnose_runs(runs, topic.catalogue, Deadline.from_seconds(TOPIC_SECONDS))
    return text.format_deviation(topic, runs, diagnosis)


@dataclass(frozen=True)
class Checker:
    runner: Runner
    options: Options
    toolchain: Toolchain | None = None  # of a source file
    build_notes: tuple[str, ...] = ()

    def run_with_progress(
        self, title: str, batches: list[list[Problem]], seconds_after_failure: float
    ) -> list[list[Run]]:
        """Return the runs of each batch. A failure skips inputs of its own batch only."""
        print(f"{title}: ", end="", flush=True)
        runs_by_batch: list[list[Run]] = []
        for problems in batches:
            runs_by_batch.append([])
            for run in self.runner.run_level(problems, seconds_after_failure):
                print("F" if run.has_failed else ".", end="", flush=True)
                runs_by_batch[-1].append(run)
        all_runs = [run for runs in runs_by_batch for run in runs]
        print(f" {text.format_score(all_runs, sum(map(len, batches)))}")
        return runs_by_batch

    def list_environment_notes(self) -> list[str]:
        notes = list(self.build_notes)
        slowest = self.runner.slowest_run
        if slowest and slowest.seconds > JUDGE_SECONDS:
            # Alone, and not for the first time: a virus scanner can delay a new executable.
            repeats = self.runner.limit_runs(JUDGE_SECONDS + 0.5)([slowest.problem])
            if not repeats or repeats[0].seconds > JUDGE_SECONDS:
                notes.append(text.format_slow_run(slowest))
        return notes

    def report_failure(self, verdict: str, subject: Subject) -> int:
        """Return the exit status."""
        print_lines([f"Verdict: {verdict}", "Searching for the cause..."])
        investigation = investigate_failure(self.runner, self.toolchain, subject)
        source = self.toolchain.text if self.toolchain else ""
        print_lines(text.format_failure(investigation, source, self.options.output_directory))
        print_lines(map(text.format_note, self.list_environment_notes()))
        return 1

    def report_pass(self, deviation_notes: list[str], failures: list[Run]) -> int:
        """Return the exit status."""
        notes = [*self.list_environment_notes(), *deviation_notes]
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
        ordinary_level = levels.build_ordinary_level()
        for build_level in levels.build_ordinary_level, levels.build_edge_level:
            level = build_level()
            (runs,) = self.run_with_progress(level.name, [level.problems], LEVEL_SECONDS)
            if has_failure(runs):
                diagnose = partial(diagnose_runs, runs, level.catalogue)
                subject = Subject(runs, level.is_member, diagnose, level is ordinary_level)
                return self.report_failure(level.verdict, subject)
        topics = levels.build_topics()
        batches = [topic.problems for topic in topics]
        runs_by_topic = self.run_with_progress("Unlikely on a judge", batches, TOPIC_SECONDS)
        notes = [
            describe_deviation(topic, runs)
            for topic, runs in zip(topics, runs_by_topic, strict=True)
            if has_failure(runs)
        ]
        return self.report_pass(notes, [r for runs in runs_by_topic for r in runs if r.has_failed])

    def check_input(self, problem: Problem) -> int:
        """Return the exit status for the user's input, which decides the verdict alone."""
        ((run,),) = self.run_with_progress("Your input", [[problem]], LEVEL_SECONDS)
        if not run.has_failed:
            print("Only this input was run. To run all the others, omit --solver-input.")
            return self.report_pass([], [])
        print_lines(text.format_outputs(run))
        return self.report_failure("wrong", create_subject(self.runner, run))


def check_solver(solver: str, options: Options) -> int:
    """Return the exit status for `--solver=solver`."""
    problem = read_user_input(options.input_path) if options.input_path is not None else None
    print(f"Checking {solver}")
    with TemporaryDirectory(prefix="solver-", ignore_cleanup_errors=True) as directory_name:
        toolchain = create_toolchain(solver, Path(directory_name))
        try:
            build = toolchain.build_program() if toolchain else Build(parse_command(solver))
        except CompileError as error:
            print_lines(text.format_compile_error(str(error)))
            return 1
        checker = Checker(Runner(build.program, options.timeout), options, toolchain, build.notes)
        return checker.check_input(problem) if problem else checker.check_levels()
