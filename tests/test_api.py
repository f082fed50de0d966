import pytest

import plangate
from tests.support.stacks import acl, export, write

RULE = """
id: few-ranges
severity: low
match: {types: ["scaleway:*"]}
validations: [{expression: size(self.aclRules) < 2}]
"""


@pytest.fixture
def stack(tmp_path):
    return write(tmp_path / "state.json", export(acl("api", "192.0.2.0/24", "198.51.100.0/24")))


def test_a_scan_gives_findings_and_a_verdict(stack, tmp_path):
    rules = write(tmp_path / "policies/few.yaml", RULE).parent

    report = plangate.scan([str(stack)], rules=[str(rules)])

    (finding,) = report.findings
    assert (finding.rule, finding.status, finding.path) == ("few-ranges", "violation", "aclRules")
    assert (finding.resource.name, finding.blocking, report.passed) == ("api", True, False)
    assert plangate.scan(stack, rules=rules, fail_on="high").passed


@pytest.mark.parametrize("options", [{"fail_on": "hihg"}, {"only": "scalewya-*"}, {"rules": "no"}])
def test_what_the_command_refuses_raises(stack, options):
    with pytest.raises(plangate.InputError):
        plangate.scan(stack, **options)
