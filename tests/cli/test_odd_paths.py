"""Paths that name no ordinary file."""

import os

import pytest

from tests.support.cli import plangate, plangate_process
from tests.support.stacks import acl, export, write

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
RULE = "id: r\nmatch: {types: ['*']}\nvalidations: [{expression: false}]"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def scan_pipe(*flags):
    """As the shell's `<(helm template)` does."""
    reader, writer = os.pipe()
    os.write(writer, b"apiVersion: v1\nkind: Pod\nmetadata: {name: web}\n")
    os.close(writer)
    try:
        return plangate("scan", f"/dev/fd/{reader}", "--rules=rule.yaml", *flags)
    finally:
        os.close(reader)


def test_a_baseline_holds_for_manifests_from_a_pipe(tmp_path):
    write(tmp_path / "rule.yaml", RULE)
    scan_pipe("--write-baseline=baseline.json")

    assert scan_pipe("--baseline=baseline.json", "--format=json").report["summary"]["waived"] == 1


def test_a_finding_from_a_pipe_points_at_a_real_file(tmp_path):
    write(tmp_path / "rule.yaml", RULE)
    write(tmp_path / "README.md", "")

    assert scan_pipe("--format=github").out.startswith("::error file=README.md,line=1,")


@pytest.mark.parametrize(
    ("written", "shown"), [("a%00.py", r"a\x00.py"), ("th%C3%A9.py", "thé.py")]
)
def test_a_source_position_that_the_system_cannot_name_is_reported(tmp_path, written, shown):
    resource = acl("api", "0.0.0.0/0", sourcePosition=f"project:///{written}#3")
    write(tmp_path / "state.json", export(resource))

    run = plangate_process("scan", "state.json", "--format=github", env=ASCII)

    assert run.code == 1
    assert f"::error file={shown},line=3," in run.out


@pytest.mark.parametrize("setting", [r'rules: ["a\0"]', r'baseline: "a\0"', "crds: [thé]"])
def test_a_configured_path_that_the_system_cannot_name_is_refused(tmp_path, setting):
    write(tmp_path / "plangate.yaml", setting)

    run = plangate_process("scan", env=ASCII)

    assert run.code == 2
    assert "cannot be the name of a file on this system" in run.err
