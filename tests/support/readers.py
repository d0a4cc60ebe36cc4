"""Call the solver's readers and its command line in this process."""

import io
from unittest import mock

import solution
from support.processes import Outcome


def create_stream(data, encoding="utf-8-sig"):
    data = data.encode() if isinstance(data, str) else data
    return io.TextIOWrapper(io.BytesIO(data), encoding=encoding)


def read_problem(data):
    return solution.read_problem(create_stream(data))


def read_table(data, columns=None, header=None):
    return solution.read_table(create_stream(data), columns, header)


def get_points(problem):
    return list(zip(*problem.columns))


def run_main(data, *arguments):
    """Return the outcome that a process would have, without its start-up time."""
    stdout, stderr = io.StringIO(), io.StringIO()
    stdin = create_stream(data, "ascii")
    with mock.patch.multiple("sys", stdin=stdin, stdout=stdout, stderr=stderr):
        try:
            status = solution.main(list(map(str, arguments)))
        except SystemExit as error:  # from argparse
            status = error.code
    return Outcome(status, stdout.getvalue(), stderr.getvalue())
