"""Check the solver on several interpreters. In `tests`: python -m support.interpreters PYTHON...

Each must give the samples' outputs, read tables, reject invalid input, and match the reference to
the bit on every shape. The points are generated here, since random numbers may vary by version.
"""

import json
import sys

import reference
from support import datasets
from support.processes import (
    PROJECT_DIRECTORY,
    SAMPLE_DIRECTORY,
    SOLUTION_PATH,
    run_python,
    run_solution,
)

SIZES = [(40, 3, 4), (700, 6, 4), (400, 1, 2), (130, 130, 2), (950, 3, 17)]  # m, k, dimension
MAX_ROUNDS = 12
CLUSTERING_SCRIPT = f"""
import json, sys
from solution import kmeans
for points, k in json.load(sys.stdin):
    result = kmeans(points, k, {MAX_ROUNDS})
    print([getattr(result, name) for name in {reference.Result._fields}])
"""
# The arguments, the input, the expected stdout, and a part of the expected stderr.
INPUT_CASES = [
    ("", "\ufeff输入：\r\n2,3,9\r\n0,0,0,0\r\n9,9,9,9\r\n−1,0,0,0\r\n", "1 2\n", ""),
    ("-k 2", ',x,note\n0,1.5,"a\nb"\n1,9,c\n2,2,d\n', "1 2\n", "excluded columns [1, 3]"),
    ("-k 2", '"x" "y"\n"7" 1 2\n"8" 9 9\n"9" 2 2\n', "1 2\n", "excluded columns [1]"),
    ("-k 2 --header --columns 2021", "r;2020;2021\nA;1;1,5\nB;1;9\nC;1;2\n", "1 2\n", ""),
    ("", "2 3 9\n0 0 0 0\n9 nan 9 9\n1 0 0 0\n", "", "line 3: column 2 is 'nan'"),
    ("", "2 3 9\n0 0 0 0\n9 \0 9 9\n1 0 0 0\n", "", "line 3: "),
    ("", b"2 3 9\n\xff\n", "", "UTF-8"),
    ("-k 2", 'x,y\n1,"2\n3,4\n', "", "line 2: invalid CSV quoting"),
    ("-k 2", "x,share\n1,12%\n2,13%\n", "", "line 2: column 2 is '12%'"),
    ("-k 2", "# note\n序号，x\n7，1\n8，9\n9，2\n", "1 2\n", "excluded columns [1]"),
    ("-k 2", "name|x\nA|1\nTotal|9\nC|2\n", "", "line 3: totals? Delete"),
    ("-k two", "", "", "invalid int"),
]


def find_failed_samples(python):
    for path in sorted(SAMPLE_DIRECTORY.glob("*.in")):
        expected = (0, path.with_suffix(".out").read_text(), "")
        if run_python(["-I", "-S", SOLUTION_PATH], path.read_text(), python) != expected:
            yield path.name


def find_failed_inputs(python):
    for arguments, data, expected_stdout, message in INPUT_CASES:
        status, stdout, stderr = run_solution(data, *arguments.split(), python=python)
        expected = (0 if expected_stdout else 2, expected_stdout, 1 if message else 0)
        if (status, stdout, stderr.count("\n")) != expected or message not in stderr:
            yield f"{data!r} gave {stdout + stderr!r}"
    if '"centroids": [[2.5]]' not in run_solution("1\n4\n", "-k1", "--json", python=python).stdout:
        yield "--json"


def find_failed_shapes(python, problems, expected_lines):
    text = json.dumps(list(problems.values()))
    stdout = run_python(["-B", "-c", CLUSTERING_SCRIPT], text, python, cwd=PROJECT_DIRECTORY).stdout
    actual_lines = dict(zip(problems, stdout.splitlines()))
    return [name for name in problems if actual_lines.get(name) != expected_lines[name]]


def main(pythons):
    problems = {
        f"{shape} {m} x {dimension}, k = {k}": (datasets.generate_points(shape, m, k, dimension), k)
        for shape in datasets.GENERATORS
        for m, k, dimension in SIZES
    }
    expected_lines = {
        name: str(list(reference.kmeans(points, k, MAX_ROUNDS)))
        for name, (points, k) in problems.items()
    }
    failure_count = 0
    for python in pythons:
        version = " ".join(run_python(["-V"], python=python).stdout.split())
        failures = [*find_failed_samples(python), *find_failed_inputs(python)]
        failures += find_failed_shapes(python, problems, expected_lines)
        print(f"{version}:", "; ".join(failures) or "the samples, inputs and shapes agree")
        failure_count += len(failures)
    return 1 if failure_count else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
