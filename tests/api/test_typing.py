"""A type checker sees the fields of `Clustering`. Needs the `lint` extra."""

import pytest

from support.processes import SOLUTION_PATH

PROGRAM = """
from solution import kmeans
result = kmeans([1, 2], 1)
labels: list[int] = result.labels
shift: str = result.shift
result.lables
"""


def test_wrong_type_and_misspelled_field_are_type_errors(tmp_path, pytestconfig):
    api = pytest.importorskip("mypy.api")
    path = tmp_path / "program.py"
    path.write_text(PROGRAM)
    cache_directory = pytestconfig.cache.mkdir("mypy")
    report, _, _ = api.run([str(path), str(SOLUTION_PATH), "--cache-dir", str(cache_directory)])
    errors = [line for line in report.splitlines() if ": error: " in line]
    assert [error.rpartition(" ")[2] for error in errors] == ["[assignment]", "[attr-defined]"]
