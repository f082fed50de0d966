"""Files that the real Pulumi CLI wrote."""

import json

import pytest

from tests.support.cli import plangate
from tests.support.needs import data

FILES = data("pulumi/files")
EXPECTED = json.loads((FILES / "expected.json").read_text())
RULES = ("scaleway-k8s-acl-no-open-cidr", "cpln-identity-gvc-required", "crd-validation")
ONLY = [f"--only={rule}" for rule in RULES]


def urns_by_rule(report, status):
    found = {}
    for finding in report["findings"]:
        if finding["status"] == status:
            found.setdefault(finding["rule"], set()).add(finding["resource"]["id"])
    return found


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_gives_its_expected_verdicts(name):
    run = plangate("scan", FILES / name, "--format=json", *ONLY)

    expected = EXPECTED[name]
    assert run.code == expected["exit"]
    assert run.report["summary"]["resources"] == expected["resources"]
    assert run.report["summary"]["error"] == 0
    for status in ("violation", "unknown"):
        wanted = {rule: set(urns) for rule, urns in expected[status].items()}
        assert urns_by_rule(run.report, status) == wanted


@pytest.mark.parametrize("name", EXPECTED)
def test_no_format_shows_a_secret(name, tmp_path):
    formats = ("json", "sarif", "junit", "github", "gitlab", "markdown")
    outputs = [f"--output={each}={tmp_path / each}" for each in formats]

    run = plangate("scan", FILES / name, "--explain", *outputs)

    written = "".join((tmp_path / each).read_text(encoding="utf-8") for each in formats)
    assert "CANARY-SECRET" not in run.out + run.err + written


def test_a_preview_says_how_many_unchanged_resources_it_hides():
    hidden = plangate("scan", FILES / "preview-update.json", "--format=json", *ONLY)
    shown = plangate("scan", FILES / "preview-update-show-sames.json", "--format=json", *ONLY)

    (gap,) = hidden.report["unchecked"]
    counts = [run.report["summary"]["resources"] for run in (hidden, shown)]
    assert (gap["reason"], gap["count"]) == ("hidden-by-preview", counts[1] - counts[0])
    assert "--show-sames" in gap["message"]
    assert shown.report["unchecked"] == []


def test_a_failed_preview_is_named_as_the_cause():
    run = plangate("scan", FILES / "preview-failed.json")

    assert run.code == 2
    assert "preview-failed.json: the preview or update that wrote this file failed" in run.err


@pytest.mark.parametrize(
    "name", ["export-first.json", "preview-clean.json", "plan-first.json", "up-first.jsonl"]
)
@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
@pytest.mark.parametrize("at_a_line_end", [False, True])
def test_a_cut_off_file_never_passes(name, share, at_a_line_end, tmp_path):
    data = (FILES / name).read_bytes()
    data = data[: int(len(data) * share)]
    (tmp_path / name).write_bytes(data[: data.rindex(b"\n") + 1] if at_a_line_end else data)

    run = plangate("scan", tmp_path / name)

    assert run.code == 2
    assert name in run.err
    assert "cut off" in run.err
