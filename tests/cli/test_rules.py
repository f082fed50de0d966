import pytest

from tests.support.cli import plangate
from tests.support.stacks import write

BUILTIN = "scaleway-k8s-acl-no-open-cidr"
RULE = """\
id: mine
title: Few ports
description: Why.
fix: How.
match: {types: ["a:b:C"]}
params: {most: 3}
validations: [{forEach: "ports[*]", expression: item < params.most}]
"""


@pytest.fixture(autouse=True)
def _project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "team" / "r.yaml", RULE)


def test_the_list_has_built_in_rules_crd_checks_and_one_s_own():
    run = plangate("rules", "--rules", "team")

    rows = {line.split()[0]: line.split()[1:] for line in run.out.splitlines()}
    assert rows["mine"] == ["medium", "mandatory", "Few", "ports"]
    assert rows[BUILTIN][:2] == ["critical", "mandatory"]
    assert "crd-validation" in rows


def test_json_has_the_config_applied(tmp_path):
    config = "rules: [team]\nbuiltin: false\noverrides: {mine: {severity: low, params: {most: 9}}}"
    write(tmp_path / "plangate.yaml", config)

    rules = {each["id"]: each for each in plangate("rules", "--format", "json").report}

    assert rules.keys() == {"mine", "crd-schema", "crd-validation"}
    assert (rules["mine"]["severity"], rules["mine"]["params"]) == ("low", {"most": 9})


def test_one_rule_is_explained():
    assert plangate("rules", "mine", "--rules", "team").out.splitlines() == [
        "mine: Few ports",
        "",
        "why          Why.",
        "fix          How.",
        "severity     medium",
        "enforcement  mandatory",
        "pack         team",
        "types        a:b:C",
        "operations   create, update, replace, same",
        "param        most = 3",
        "for each     ports[*]",
        "requires     item < params.most",
        "file         team/r.yaml",
    ]


def test_a_check_that_has_no_file_is_explained_too():
    assert plangate("rules", "crd-schema", "--format", "json").report["severity"] == "high"
    assert "severity     high" in plangate("rules", "crd-schema").out


def test_a_misspelt_id_exits_2_with_the_nearest():
    run = plangate("rules", BUILTIN[:-1])

    assert run.code == 2
    assert f"did you mean '{BUILTIN}'?" in run.err
