"""The program under test, and one run of it on an input."""

import os
import re
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from checker.execution.process import Command, Limits, Outcome, run_process
from checker.problem import LINE_BREAK, Problem, Tokens, compute_expected_output, format_problem

# The limits in the problem's statement.
JUDGE_SECONDS = 2
JUDGE_MEBIBYTES = 512

INTEGER = re.compile(r"(?<![\w.])\d+(?!\w|\.\d)", re.ASCII)  # the 12 of "[12," but not of "x12"
SIZE = re.compile(r"0|-?[1-9][0-9]{0,19}")
# NumPy starts sooner with one thread.
DEFAULT_VARIABLES = {"OPENBLAS_NUM_THREADS": os.environ.get("OPENBLAS_NUM_THREADS", "1")}


@dataclass(frozen=True, kw_only=True)
class Run(Outcome):
    problem: Problem

    @cached_property
    def words(self) -> Tokens:
        return tuple(self.stdout.split())

    @cached_property
    def tokens(self) -> Tokens:
        """The words of stdout, with LINE_BREAK between those of different lines."""
        lines = filter(None, map(str.split, self.stdout.splitlines()))
        return tuple(token for words in lines for token in (LINE_BREAK, *words))[1:]

    @cached_property
    def integers(self) -> Tokens:
        return tuple(INTEGER.findall(self.stdout))

    @cached_property
    def sizes(self) -> list[int] | None:
        """The output as numbers, or None unless it is one line of integers."""
        return list(map(int, self.tokens)) if all(map(SIZE.fullmatch, self.tokens)) else None

    @property
    def has_output(self) -> bool:
        return self.is_completed and bool(self.tokens)

    @cached_property
    def has_failed(self) -> bool:
        return not self.is_completed or self.tokens != compute_expected_output(self.problem)


@dataclass(frozen=True)
class Program:
    command: Command
    variables: Mapping[str, str] = field(default_factory=dict)  # added to the environment
    # Each run gets an empty working directory in this one; if None, the current directory.
    parent_directory: Path | None = None

    def run_problem(self, problem: Problem, timeout: float, variables: Mapping[str, str]) -> Run:
        with (
            TemporaryDirectory(dir=self.parent_directory, ignore_cleanup_errors=True)
            if self.parent_directory
            else nullcontext()
        ) as directory_name:
            outcome = run_process(
                self.command,
                format_problem(problem),
                Path(directory_name) if directory_name else None,
                {**DEFAULT_VARIABLES, **self.variables, **variables},
                Limits(timeout, JUDGE_MEBIBYTES),
            )
        return Run(**vars(outcome), problem=problem)
