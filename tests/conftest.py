"""The `--solver` plugin, and the hypothesis profiles: `quick` is seeded, `long` is thorough."""

from hypothesis import HealthCheck, settings

common = settings(deadline=None, database=None, suppress_health_check=list(HealthCheck))
settings.register_profile("quick", common, max_examples=100, derandomize=True)
settings.register_profile("long", common, max_examples=50_000, derandomize=False)
settings.load_profile("quick")


def pytest_addoption(pluginmanager):
    # Not `pytest_plugins`, which is an error here when pytest starts in another subdirectory.
    pluginmanager.import_plugin("checker.plugin")
