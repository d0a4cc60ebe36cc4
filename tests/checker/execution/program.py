"""The program under test, and one run of it on an input."""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from checker.execution.process import Command, Limits, Outcome, Status, run_process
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
        return self.status is Status.COMPLETED and bool(self.tokens)

    @cached_property
    def has_failed(self) -> bool:
        is_completed = self.status is Status.COMPLETED
        return not is_completed or self.tokens != compute_expected_output(self.problem)


@dataclass(frozen=True)
class Program:
    command: Command
    variables: Mapping[str, str] = field(default_factory=dict)  # added to the environment
    is_isolated: bool = False  # whether each run has an empty working directory

    def run_problem(
        self, problem: Problem, get_timeout: Callable[[], float], variables: Mapping[str, str]
    ) -> Run:
        with (
            TemporaryDirectory(prefix="solver-run-", ignore_cleanup_errors=True)
            if self.is_isolated
            else nullcontext()
        ) as directory_name:
            outcome = run_process(
                self.command,
                format_problem(problem),
                Path(directory_name) if directory_name else None,
                {**DEFAULT_VARIABLES, **self.variables, **variables},
                Limits(get_timeout, JUDGE_MEBIBYTES),
            )
        return Run(**vars(outcome), problem=problem)
