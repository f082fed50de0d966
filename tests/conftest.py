import pytest


@pytest.fixture(autouse=True)
def _show_internal_errors(monkeypatch):
    """Otherwise a crash would pass for the exit code 2 that a test of bad input expects."""
    monkeypatch.setenv("PLANGATE_DEBUG", "1")
