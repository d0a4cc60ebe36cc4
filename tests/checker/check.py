"""Check a program level by level, and print the progress, the verdict and the report."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from checker import levels, report
from checker.diagnosis import diagnose_runs
from checker.facts import list_facts
from checker.levels import Level, Topic
from checker.problem import Problem
from checker.program import JUDGE_SECONDS, Run
from checker.runner import Deadline, Runner
from checker.shrinking import shrink_failure
from checker.toolchains import create_toolchain, parse_command
from checker.toolchains.base import Build, CompileError

# How long a level, or a topic, goes on after its first failure.
LEVEL_SECONDS = 7
TOPIC_SECONDS = 3


@dataclass(frozen=True)
class Options:
    timeout: float
    is_strict: bool
    output_directory: Path  # for a failing input


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)


def has_failure(runs: Iterable[Run]) -> bool:
    return any(run.has_failed for run in runs)


def describe_deviation(topic: Topic, runs: list[Run]) -> str:
    diagnosis = None
    if topic.catalogue:
        with suppress(TimeoutError):  # the topic's own advice then stands
            diagnosis = diagnose_runs(runs, topic.catalogue, Deadline.from_seconds(TOPIC_SECONDS))
    return report.format_deviation(topic, runs, diagnosis)


@dataclass(frozen=True)
class Checker:
    runner: Runner
    options: Options
    build_notes: tuple[str, ...] = ()

    def run_with_progress(
        self, title: str, batches: list[list[Problem]], seconds_after_failure: float
    ) -> list[list[Run]]:
        """Return the runs of each batch. A failure can cut short only its own batch."""
        print(f"{title}: ", end="", flush=True)
        runs_by_batch: list[list[Run]] = []
        for problems in batches:
            runs_by_batch.append([])
            for run in self.runner.run_level(problems, seconds_after_failure):
                print("F" if run.has_failed else ".", end="", flush=True)
                runs_by_batch[-1].append(run)
        all_runs = [run for runs in runs_by_batch for run in runs]
        print(f" {report.format_score(all_runs, sum(map(len, batches)))}")
        return runs_by_batch

    def list_environment_notes(self) -> list[str]:
        notes = list(self.build_notes)
        slowest = self.runner.slowest_run
        if slowest and slowest.seconds > JUDGE_SECONDS:
            # Alone, and not for the first time: a virus scanner can delay a new executable.
            deadline = Deadline.from_seconds(JUDGE_SECONDS + 0.5)
            repeats = self.runner.run_until([slowest.problem], deadline)
            if not repeats or repeats[0].seconds > JUDGE_SECONDS:
                notes.append(report.format_slow_run(slowest))
        return notes

    def print_failure(self, level: Level, runs: list[Run]) -> None:
        diagnosis = None
        with suppress(TimeoutError):
            diagnosis = diagnose_runs(runs, level.catalogue, Deadline.from_seconds(10))
        behavior = diagnosis.behavior if diagnosis else None
        example = shrink_failure(
            self.runner, runs, level.is_member, behavior, Deadline.from_seconds(4)
        )
        print_lines(report.format_example(example, self.options.output_directory))
        print_lines(report.format_stderr(example))
        print_lines(report.format_abnormal_runs(runs, example, self.options.output_directory))
        if diagnosis:
            print_lines(map(report.format_mistake, diagnosis.mistakes))
        elif not example.cause:
            print("Diagnosis: no catalogued mistake matches the program's outputs.")
        print_lines(list_facts(runs))

    def report_pass(self, deviation_notes: list[str], deviations: list[Run]) -> int:
        """Return the exit status."""
        notes = [*self.list_environment_notes(), *deviation_notes]
        print_lines(["Verdict: passed", *map(report.format_note, notes)])
        if not (self.options.is_strict and notes):
            return 0
        print("With --solver-strict, each note is a failure.")
        if deviations:
            example = min(deviations, key=lambda run: run.problem.m)
            print_lines(report.format_example(example, self.options.output_directory))
        return 1

    def check_levels(self) -> int:
        """Return the exit status."""
        for build_level in levels.build_ordinary_level, levels.build_edge_level:
            level = build_level()
            (runs,) = self.run_with_progress(level.name, [level.problems], LEVEL_SECONDS)
            if has_failure(runs):
                print_lines([f"Verdict: {level.verdict}", "Searching for the cause..."])
                self.print_failure(level, runs)
                print_lines(map(report.format_note, self.list_environment_notes()))
                return 1
        topics = levels.build_topics()
        batches = [topic.problems for topic in topics]
        runs_by_topic = self.run_with_progress("Unlikely on a judge", batches, TOPIC_SECONDS)
        notes = [
            describe_deviation(topic, runs)
            for topic, runs in zip(topics, runs_by_topic, strict=True)
            if has_failure(runs)
        ]
        return self.report_pass(notes, [r for runs in runs_by_topic for r in runs if r.has_failed])


def check_solver(solver: str, options: Options) -> int:
    """Return the exit status for `--solver=solver`."""
    print(f"Checking {solver}")
    with TemporaryDirectory(prefix="solver-", ignore_cleanup_errors=True) as directory_name:
        toolchain = create_toolchain(solver, Path(directory_name))
        try:
            build = toolchain.build_program() if toolchain else Build(parse_command(solver))
        except CompileError as error:
            print_lines(report.format_compile_error(str(error)))
            return 1
        return Checker(Runner(build.program, options.timeout), options, build.notes).check_levels()
