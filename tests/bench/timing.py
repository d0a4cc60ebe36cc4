"""Interleaved timing of processes and functions."""

import os
import subprocess
import sys
import time
from collections import namedtuple
from statistics import median

Run = namedtuple("Run", "seconds megabytes output")
MAX_SECONDS = 12  # a task that has taken this long in total is not repeated
MIN_SECONDS = 1  # a task that has taken less is repeated up to six times as often


def run_process(command, input_path):
    """Return the wall time, peak memory and stdout of one run."""
    with open(input_path) as stdin:
        start = time.perf_counter()
        with subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE) as process:
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
    if status:
        sys.exit(f"failed: {command}")
    return Run(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6, output)


def run_function(function):
    """Return the wall time and result of one call."""
    start = time.perf_counter()
    output = function()
    return Run(time.perf_counter() - start, 0, output)


def time_tasks(tasks, repeats):
    """Map each name to the median time, peak memory and output of its task, run in rotation."""
    runs = {name: [] for name in tasks}
    for repetition in range(repeats * 6):
        budget = MAX_SECONDS if repetition < repeats else MIN_SECONDS
        for name, task in tasks.items():
            if sum(run.seconds for run in runs[name]) < budget:
                runs[name].append(task())
    return {
        name: Run(
            median(run.seconds for run in results),
            max(run.megabytes for run in results),
            results[0].output,
        )
        for name, results in runs.items()
    }
