"""Call the solver's readers in this process."""

import io

import solution


def create_stream(data):
    data = data.encode() if isinstance(data, str) else data
    return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig")


def read_problem(data):
    return solution.read_problem(create_stream(data))


def read_table(data, columns=None, header=None):
    return solution.read_table(create_stream(data), columns, header)


def get_points(problem):
    return list(zip(*problem.columns))
