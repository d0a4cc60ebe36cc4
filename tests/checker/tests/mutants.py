"""Measure `Step:` on the single-edit mutants of a correct program whose lines name their steps.

Usage, from the `tests` directory: python -m checker.tests.mutants PROGRAM...
"""

import re
import sys
from collections import Counter
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from checker.analysis.investigation import Subject, investigate_failure
from checker.cases import levels
from checker.errors import CompileError
from checker.execution.runner import Runner
from checker.toolchains import create_toolchain

LABELLED_LINE = re.compile(r"(.*?)\s*(?:#|//) (assignment|update|stop rule|output)")
# A pattern, and the texts that replace one match of it.
REPLACEMENTS = (
    # Indices
    (r"(?<=\[)i(?=\])", ("j", "t")),
    (r"(?<=\[)j(?=\])", ("i", "t", "0")),
    (r"(?<=\[)t(?=\])", ("j", "0")),
    # Loop bounds
    (r"< 4\b", ("< 3", "< k", "<= 4")),
    (r"< k\b", ("< 4", "<= k", "< k - 1")),
    (r"< m\b", ("< n", "< k", "<= m", "< m - 1")),
    (r"(?<=range\()4(?=\))", ("3", "1, 4", "k")),
    (r"(?<=range\()k(?=\))", ("4", "1, k", "k - 1")),
    (r"(?<=range\()m(?=\))", ("k", "1, m", "m - 1")),
    # Initial values and types
    (r" = 0\b", (" = 1",)),
    (r" = 0(?=;$)", ("",)),
    (r"\bdouble\b", ("int",)),
    # Operators
    (r"== 0", ("!= 0",)),
    (r"< 1e-8", ("> 1e-8",)),
    (r"\+=", ("=",)),
    (r" [-*] ", (" + ",)),
    (r"\bmax\b", ("min",)),
)


class Mutant(NamedTuple):
    source: str
    line: str  # as edited
    step: str


def generate_mutants(path):
    """Yield each program that differs from `path` by one replacement in a labelled line."""
    lines = path.read_text().splitlines()
    for index, line in enumerate(lines):
        if labelled := LABELLED_LINE.fullmatch(line):
            code, step = labelled.groups()
            for pattern, replacements in REPLACEMENTS:
                for start, end in (match.span() for match in re.finditer(pattern, code)):
                    for edited in (code[:start] + text + code[end:] for text in replacements):
                        source = "\n".join([*lines[:index], edited, *lines[index + 1 :]])
                        yield Mutant(source, edited.strip(), step)


def find_steps(source, suffix):
    """Return the steps that the report names, or None unless the program prints a wrong output."""
    with TemporaryDirectory() as directory:
        path = Path(directory, f"mutant{suffix}")
        path.write_text(source)
        try:
            program = create_toolchain(str(path), path.parent).build_program()
        except CompileError:
            return None
        runner = Runner(program, timeout=2)
        for level in levels.build_ordinary_level(), levels.build_edge_level():
            runs = list(
                takewhile(lambda run: run.is_completed, runner.generate_runs(level.problems))
            )
            if len(runs) < len(level.problems):
                return None
            if any(run.has_failed for run in runs):
                subject = Subject(runs, level.is_member, lambda _: None, level.needs_probes)
                location = investigate_failure(runner, subject).location
                return location.steps if location else ()
    return None


def measure_mutants(mutants, suffix):
    """Count the mutants that fail without a crash, and of those the right and single steps."""
    counts = Counter()
    for mutant in mutants:
        if (steps := find_steps(mutant.source, suffix)) is not None:
            counts.update(failing=1, right=mutant.step in steps, single=steps == (mutant.step,))
            if steps != (mutant.step,):
                print(f"{mutant.step}, reported as {' or '.join(steps) or 'none'}: {mutant.line}")
    return counts


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        print(path.name, dict(measure_mutants(generate_mutants(path), path.suffix)), flush=True)
