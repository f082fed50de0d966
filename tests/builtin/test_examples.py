import re
import shlex

import pytest

from tests.support.cli import plangate
from tests.support.needs import ROOT

EXAMPLES = ROOT / "examples"
BROKEN = {
    "aws": "bucket-no-public-acl iam-policy-no-admin iam-policy-no-pass-any-role "
    "iam-policy-no-privilege-escalation rds-no-public-access security-group-no-open-admin-port "
    "security-group-no-open-database-port sqs-no-public-policy",
    "azure": "container-no-public-access nsg-no-open-admin-port nsg-no-open-database-port",
    "cpln": "env-credential-is-secret identity-aws-no-admin-policy policy-no-reveal-all-secrets "
    "workload-identity-same-gvc",
    "crossplane": "management-policies-supported pod-identity-role-arn-format pod-identity-unique",
    "gcp": "bucket-no-public-access firewall-no-open-admin-port firewall-no-open-database-port "
    "ospolicy-file-integrity-required ospolicy-file-no-allow-insecure",
    "k8s": "env-no-plain-credentials pss-baseline-host-path pss-baseline-privileged "
    "rbac-no-public-admin rbac-no-wildcard schema",
    "nomad": "auth-method-https-issuer binding-rule-management-needs-selector "
    "policy-no-wildcard-write role-policies-exist",
    "scaleway": "database-acl-no-open-cidr k8s-acl-no-broad-cidr k8s-acl-no-open-cidr "
    "k8s-acl-one-per-cluster security-group-no-open-sensitive-port",
}
PACKS = sorted(each.name for each in (ROOT / "rules").iterdir() if each.is_dir())


@pytest.mark.parametrize("pack", PACKS)
def test_the_sound_stack_has_no_finding(pack):
    run = plangate("scan", EXAMPLES / pack / "good.json", "--format", "json")

    assert (run.code, run.report["findings"], run.report["unchecked"]) == (0, [], [])
    assert sum(each["matched"] > 0 for each in run.report["rules"]) >= 3


@pytest.mark.parametrize("pack", PACKS)
def test_the_broken_twin_is_blocked(pack):
    run = plangate("scan", EXAMPLES / pack / "bad.json", "--format", "json")

    assert run.code == 1
    assert {(each["rule"], each["status"]) for each in run.report["findings"]} == {
        (f"{pack}-{name}", "violation") for name in BROKEN[pack].split()
    }


def test_the_guards_block_a_deletion_a_replacement_and_a_change():
    guards = EXAMPLES / "guards"

    run = plangate("scan", guards / "preview.json", "--rules", guards / "rules", "--format", "json")

    assert {each["resource"]["name"]: each["message"] for each in run.report["findings"]} == {
        "catalog": "This change would delete the database",
        "orders": "This change would replace the database",
        "invoices": "Backups are kept for 30 days at present",
    }


def test_the_commands_in_the_readme_exit_as_it_says(monkeypatch):
    monkeypatch.chdir(ROOT)
    commands = re.findall(
        r"(?m)^plangate (.*?) +# exits (\d)$", (EXAMPLES / "README.md").read_text()
    )

    assert len(commands) >= 5
    for arguments, code in commands:
        assert plangate(*shlex.split(arguments)).code == int(code), arguments
