import pytest

from tests.support.cli import plangate
from tests.support.stacks import export, write


@pytest.fixture
def scan_with(tmp_path):
    """Scans some resources with one rule, which is written in YAML without its id."""

    def run(rule, *resources, pack=None, flags=("--format=json",)):
        write(tmp_path / "rules" / "r.yaml", f"id: r\n{rule}")
        if pack:
            write(tmp_path / "rules" / "_pack.yaml", pack)
        stack = write(tmp_path / "state.json", export(*resources))
        return plangate("scan", stack, "--rules", tmp_path / "rules", "--no-builtin", *flags)

    return run
