"""The `--solver` plugin, and the hypothesis profiles `quick` (seeded) and `long`."""

import pytest


def pytest_addoption(pluginmanager):
    # Not `pytest_plugins`, which is an error here when pytest starts in another subdirectory.
    pluginmanager.import_plugin("checker.plugin")


@pytest.hookimpl(tryfirst=True)  # before hypothesis reads --hypothesis-profile
def pytest_configure():
    from hypothesis import HealthCheck, settings  # --solver does without it

    common = settings(deadline=None, database=None, suppress_health_check=list(HealthCheck))
    settings.register_profile("quick", common, max_examples=100, derandomize=True)
    settings.register_profile("long", common, max_examples=50_000, derandomize=False)
    settings.load_profile("quick")
