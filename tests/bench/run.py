"""Time the solver beside its baselines, check every answer, and print Markdown tables."""

import argparse
import json
import runpy
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from itertools import product
from pathlib import Path
from statistics import geometric_mean

from chart import draw_chart
from timing import run_function, run_process, time_tasks

BENCH_DIRECTORY = Path(__file__).resolve().parent
SOLUTION_PATH = BENCH_DIRECTORY.parents[1] / "solution.py"
SOLVER = [sys.executable, SOLUTION_PATH]
PLAIN_LOOPS = [sys.executable, BENCH_DIRECTORY.parent / "reference.py"]

WORKLOADS = {  # shape, k, m, n
    "tiny": ("uniform", 3, 20, 1000),
    "small": ("uniform", 8, 1000, 100),
    "mid": ("uniform", 10, 10_000, 100),
    "few": ("uniform", 3, 50_000, 300),
    "uniform": ("uniform", 16, 100_000, 100),
    "blobs": ("blobs", 16, 100_000, 100),
    "many": ("uniform", 200, 20_000, 50),
    "skewed": ("skewed", 12, 50_000, 200),
    "grid": ("grid", 10, 50_000, 100),
    "short": ("blobs", 16, 100_000, 2),
}
HARD_SHAPES = [
    ("uniform", 1, 20_000, 20),
    ("uniform", 1900, 2000, 20),
    ("zero_rows", 110, 60_000, 1),
    ("sorted_blobs", 1000, 30_000, 1),
    ("ramp", 100, 2000, 1000),
    ("cancelling", 8, 20_000, 20),
    ("all_ties", 2, 50_000, 1),
    ("zero_squares", 50, 30_000, 20),
]
HAS_PYPY = shutil.which("pypy3") is not None
FUNCTION_SIZES = [(100, 4, 5), (1000, 29, 3), (1000, 5, 100), (50_000, 5, 3)]  # m, dimension, k


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*cells):
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def format_run(run):
    return f"{run.seconds:.3f} ({run.megabytes:.0f})"


def format_ratio(numerator, denominator):
    return f"{numerator.seconds / denominator.seconds:.2f}"


def parse_sizes(output):
    if output.startswith(b"{"):
        return sorted(json.loads(output)["sizes"])
    return list(map(int, output.split()))


class Benchmark:
    def __init__(self, options, work_directory):
        self.options = options
        self.work_directory = Path(work_directory)
        self.c_program = [self.work_directory / "baseline"]
        source = BENCH_DIRECTORY / "baseline.c"
        subprocess.run(
            ["cc", "-O2", "-ffp-contract=off", source, "-o", *self.c_program], check=True
        )

    def create_input(self, shape, k, m, n, number_format="{:.4f}"):
        m = max(k, round(m * self.options.scale))
        path = self.work_directory / f"{shape}-{k}-{m}-{n}-{len(number_format)}"
        if not path.exists():
            arguments = map(str, [shape, k, m, n, self.options.seed, number_format])
            with open(path, "w") as file:
                command = [sys.executable, BENCH_DIRECTORY / "inputs.py", *arguments]
                subprocess.run(command, stdout=file, check=True)
        return path

    def time_commands(self, problem_path, unchecked=(), **commands):
        """Time the commands on one input, and check their answers against the C program's."""
        paths = dict.fromkeys(commands, problem_path)
        return self.time_entries(commands, paths, paths, unchecked)

    def time_entries(self, commands, input_paths, problem_paths, unchecked=()):
        tasks = {name: partial(run_process, commands[name], input_paths[name]) for name in commands}
        runs = time_tasks(tasks, self.options.repeats)
        for name in commands.keys() - set(unchecked):
            expected = run_process(self.c_program, problem_paths[name]).output
            if parse_sizes(runs[name].output) != parse_sizes(expected):
                sys.exit(f"wrong answer from {name} on {input_paths[name].name}")
        return runs

    def measure_workloads(self):
        titles = ["Solver", "NumPy", "scikit-learn", "C", "Plain loops"]
        print_header("Workload (k, m, n)", *titles, "Speed-up")
        speedups = {}
        for name, (shape, k, m, n) in WORKLOADS.items():
            commands = {
                "solver": SOLVER,
                "numpy": [sys.executable, BENCH_DIRECTORY / "baseline_numpy.py"],
                "sklearn": [sys.executable, BENCH_DIRECTORY / "baseline_sklearn.py"],
                "c": self.c_program,
            }
            if k * m * n <= 5 * 10**7:
                commands["plain"] = PLAIN_LOOPS
            runs = self.time_commands(self.create_input(shape, k, m, n), ["sklearn"], **commands)
            best_seconds = min(runs["numpy"].seconds, runs["sklearn"].seconds)
            speedups[name] = best_seconds / runs["solver"].seconds
            cells = [*map(format_run, runs.values()), ""][:5]
            print_row(f"{name} ({k}, {m:,}, {n})", *cells, f"{speedups[name]:.2f}")
        ratios = list(speedups.values())
        print(f"\nGeometric mean: {geometric_mean(ratios):.2f};", end=" ")
        print(f"from mid on: {geometric_mean(ratios[2:]):.2f}")
        if self.options.chart:
            self.options.chart.write_text(draw_chart(speedups), encoding="utf-8")

    def measure_interfaces(self):
        """Time each way to run the solver; with --against, also as a speed-up over that file."""
        for name, (shape, k, m, n) in WORKLOADS.items():
            path = self.create_input(shape, k, m, n)
            csv_path, table_path = write_csv_files(path)
            variants = {
                "CPython": ([sys.executable], [], path),
                "CSV": ([sys.executable], [], csv_path),
                "CSV with -k": ([sys.executable], ["-k", str(k), "-n", str(n)], table_path),
                "--json": ([sys.executable], ["--json"], path),
            }
            if HAS_PYPY:
                variants["PyPy"] = (["pypy3"], [], path)
                variants["PyPy, 130 MB nursery"] = (
                    ["env", "PYPY_GC_NURSERY=130MB", "pypy3"],
                    [],
                    path,
                )
            if name == "tiny":
                print_header("Workload", *variants)
            scripts = [SOLUTION_PATH, *filter(None, [self.options.against])]
            commands = {}
            input_paths = {}
            for title, (interpreter, arguments, input_path) in variants.items():
                for script in scripts:
                    commands[title, script] = [*interpreter, script, *arguments]
                    input_paths[title, script] = input_path
            runs = self.time_entries(commands, input_paths, dict.fromkeys(commands, path))
            own_runs = [runs[title, SOLUTION_PATH] for title in variants]
            cells = [f"{format_ratio(run, own_runs[0])} ({run.megabytes:.0f})" for run in own_runs]
            print_row(name, *cells)
            for script in scripts[1:]:
                ratios = [format_ratio(runs[t, script], runs[t, SOLUTION_PATH]) for t in variants]
                print_row("speed-up", *ratios)

    def measure_shapes(self):
        commands = {"solver": SOLVER, "plain": PLAIN_LOOPS}
        if HAS_PYPY:
            commands |= {f"pypy {name}": ["pypy3", path] for name, (_, path) in commands.items()}
        titles = ["Solver", "Plain loops", "Speed-up", *["Speed-up on PyPy"] * HAS_PYPY]
        print_header("Shape (k, m, n)", *titles)
        for shape, k, m, n in HARD_SHAPES:
            path = self.create_input(shape, k, m, n, "{!r}")
            runs = list(self.time_commands(path, **commands).values())
            ratios = map(format_ratio, runs[1::2], runs[::2])
            print_row(f"{shape} ({k}, {m:,}, {n})", *map(format_run, runs[:2]), *ratios)

    def measure_scaling(self):
        print_header("Input", "Solver", "Relative to", "Time ratio")
        idle = [sys.executable, "-c", "pass"]
        path = self.create_input(*WORKLOADS["tiny"])
        solver, idle = self.time_commands(path, ["idle"], solver=SOLVER, idle=idle).values()
        print_row("tiny", "", "`python -c pass`", format_ratio(solver, idle))
        comparisons = [
            (
                f"{name} with an {shape}",
                (shape, *WORKLOADS[name][1:]),
                name,
                WORKLOADS[name],
                SOLVER,
            )
            for name in ("mid", "uniform")
            for shape in ("outlier", "offset")
        ]
        solvers = {"": SOLVER} | ({" on PyPy": ["pypy3", SOLUTION_PATH]} if HAS_PYPY else {})
        for (suffix, solver), m in product(solvers.items(), [1_000_000, 5_000_000]):
            workload, base = ("uniform", 16, m, 30), ("uniform", 16, 100_000, 30)
            comparisons.append((f"{m:,} rows{suffix}", workload, "100,000 rows", base, solver))
        for title, workload, base_title, base, solver in comparisons:
            paths = {"input": self.create_input(*workload), "base": self.create_input(*base)}
            run, base_run = self.time_entries(dict.fromkeys(paths, solver), paths, paths).values()
            print_row(title, format_run(run), base_title, format_ratio(run, base_run))

    def measure_function(self):
        sys.path.insert(0, str(BENCH_DIRECTORY.parent))
        from sklearn.cluster import KMeans

        import reference
        from support import datasets

        def fit_sklearn(points, k):
            return KMeans(k, init=points[:k], n_init=1, tol=0).fit(points).labels_

        kmeans = runpy.run_path(str(SOLUTION_PATH))["kmeans"]
        functions = {
            "solver": lambda points, k: kmeans(points, k).labels,
            "plain": lambda points, k: reference.kmeans(points, k).labels,
            "sklearn": fit_sklearn,
        }
        print_header(
            "Points, k", "`kmeans()`", "Plain loops", "scikit-learn", "Speed-up over loops"
        )
        for m, dimension, k in FUNCTION_SIZES:
            m = max(k, round(m * self.options.scale))
            points = datasets.generate_points("integers", m, k, dimension, self.options.seed)
            tasks = {
                name: partial(run_function, partial(function, points, k))
                for name, function in functions.items()
            }
            solver, plain, sklearn = time_tasks(tasks, self.options.repeats).values()
            if solver.output != plain.output:
                sys.exit("wrong answer from kmeans()")
            milliseconds = [f"{run.seconds * 1000:.1f}" for run in (solver, plain, sklearn)]
            print_row(f"{m:,} × {dimension}, {k}", *milliseconds, format_ratio(plain, solver))


def write_csv_files(path):
    """Write the problem at `path` as CSV and as a table with a header; return both paths."""
    paths = [path.with_suffix(".csv"), path.with_suffix(".table")]
    for output_path, header in zip(paths, [None, "x,y,z,w\n"]):
        with open(path) as source, open(output_path, "w") as output:
            if header:
                next(source)
                output.write(header)
            output.writelines(line.replace(" ", ",") for line in source)
    return paths


def main():
    # `function` is last: its imports raise the peak memory that later children would report.
    parts = ["workloads", "interfaces", "shapes", "scaling", "function"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--scale", type=float, default=1.0, help="multiply every m by this")
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("--chart", type=Path, metavar="FILE.svg", help="draw the speed-ups")
    parser.add_argument("--against", type=Path, metavar="FILE.py", help="another solution.py")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work_directory:
        benchmark = Benchmark(options, work_directory)
        for part in filter(options.only.__contains__, parts):
            getattr(benchmark, f"measure_{part}")()


if __name__ == "__main__":
    main()
