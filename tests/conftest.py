"""The `--solver` plugin, parallel runs, and the hypothesis profiles `quick` (seeded) and `long`."""

import os

import pytest

MAX_WORKER_COUNT = 4


def pytest_addoption(pluginmanager):
    # Not `pytest_plugins`, which is an error here when pytest starts in another subdirectory.
    pluginmanager.import_plugin("checker.plugin")


@pytest.hookimpl(tryfirst=True)  # before xdist reads -n
def pytest_cmdline_main(config):
    """Run the whole suite in parallel, if xdist is installed and -n is not given."""
    option = config.option
    is_whole_suite = not (option.file_or_dir or option.keyword or option.usepdb)
    is_worker = hasattr(config, "workerinput")
    if is_whole_suite and not is_worker and getattr(option, "numprocesses", 0) is None:
        option.numprocesses = min(os.cpu_count() or 1, MAX_WORKER_COUNT)


@pytest.hookimpl(tryfirst=True)  # before hypothesis reads --hypothesis-profile
def pytest_configure():
    from hypothesis import HealthCheck, settings  # --solver does without it

    common = settings(deadline=None, database=None, suppress_health_check=list(HealthCheck))
    settings.register_profile("quick", common, max_examples=100, derandomize=True)
    settings.register_profile("long", common, max_examples=50_000, derandomize=False)
    settings.load_profile("quick")
