import os

import pytest


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not os.environ.get("CI"):
        pytest.skip("is slow; set CI=1 to run it")


@pytest.fixture(autouse=True)
def _show_internal_errors(monkeypatch):
    """Otherwise a crash would pass for the exit code 2 that a test of bad input expects."""
    monkeypatch.setenv("PLANGATE_DEBUG", "1")
