"""Write a benchmark input: `python inputs.py SHAPE K M N SEED FORMAT`.

This is a separate process because a child's peak memory starts from its parent's.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from support import datasets

if __name__ == "__main__":
    shape, *integers, number_format = sys.argv[1:]
    k, m, n, seed = map(int, integers)
    points = datasets.generate_points(shape, m, k, seed=seed)
    sys.stdout.write(datasets.format_problem(points, k, n, number_format.format))
