"""The pytest options. Python 3.8 must be able to import this module, to report its version."""

from __future__ import annotations

import platform
import signal
import sys
from importlib.util import find_spec

import pytest

MAX_TIMEOUT_SECONDS = 3600
INSTALL_COMMAND = 'python -m pip install -e ".[test]"'


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("solver", "checking your own solution")
    group.addoption(
        "--solver",
        metavar="PROGRAM",
        help="check this source file (.cpp, .c, .java, .py, .js) or command line instead of "
        "running the tests; write the = in --solver=main.cpp",
    )
    group.addoption(
        "--solver-input",
        metavar="FILE",
        help="check PROGRAM on this input only, such as a test that the judge has shown",
    )
    group.addoption(
        "--solver-timeout",
        metavar="SECONDS",
        type=float,
        default=10.0,
        help="time limit for one run of PROGRAM (default: 10)",
    )
    group.addoption("--solver-strict", action="store_true", help="exit with status 1 for a note")


def require_package(name: str) -> None:
    if not find_spec(name):
        raise pytest.UsageError(f"the package {name} is missing; run: {INSTALL_COMMAND}")


def run_check(config: pytest.Config) -> int:
    from checker.check import Options, check_solver
    from checker.errors import OptionError, StartError

    option = config.option
    output_directory = config.rootpath / "build"
    options = Options(
        option.solver_timeout, option.solver_strict, output_directory, option.solver_input
    )
    # A path or a program's output may have characters that the terminal's encoding lacks.
    sys.stdout.reconfigure(errors="replace", line_buffering=True)  # type: ignore[union-attr]
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the runs are killed too
    try:
        return check_solver(option.solver, options)
    except (OptionError, StartError, OSError) as error:
        raise pytest.UsageError(str(error)) from None
    except KeyboardInterrupt:
        return pytest.ExitCode.INTERRUPTED


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> int | None:
    """Replace the test session with the check, so that nothing is collected or distributed."""
    if sys.version_info < (3, 13):
        version = platform.python_version()
        raise pytest.UsageError(f"--solver and the tests need Python 3.13 or later, got {version}")
    solver, timeout = config.option.solver, config.option.solver_timeout
    input_path = config.option.solver_input
    if input_path is not None and solver is None:
        raise pytest.UsageError("--solver-input requires --solver=PROGRAM")
    if solver is None or config.option.help:
        require_package("hypothesis")
        return None
    if not solver.strip():
        raise pytest.UsageError("--solver must be a file or a command line, got an empty string")
    if not 0 < timeout <= MAX_TIMEOUT_SECONDS:
        raise pytest.UsageError(
            f"--solver-timeout must be in (0, {MAX_TIMEOUT_SECONDS}], got {timeout:g}"
        )
    require_package("psutil")
    return run_check(config)
