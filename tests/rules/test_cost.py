from tests.support.cli import plangate
from tests.support.stacks import UNKNOWN, acl, encrypted, export, state, write

RULE = """
id: short-lists
match: {types: ["a:b:C"]}
validations: [{expression: "size(lists.range(self.size).map(n, lists.range(self.size))) < 5"}]
"""


def statuses(tmp_path, *sizes):
    things = [state("a:b:C", f"t{at}", {"size": size}) for at, size in enumerate(sizes)]
    stack, rule = write(tmp_path / "state.json", export(*things)), write(tmp_path / "r.yaml", RULE)
    run = plangate("scan", stack, "--rules", rule, "--format=json")
    return [each["status"] for each in run.report["findings"]]


def test_an_overrun_changes_no_other_verdict(tmp_path):
    assert statuses(tmp_path, 5000, 1000, 9, 1) == ["error", "violation", "violation"]


def test_a_runaway_rule_is_stopped_with_a_gap_that_blocks_even_if_it_is_advisory(tmp_path):
    things = [state("a:b:C", f"t{at}", {"size": 5000}) for at in range(50)]
    stack = write(tmp_path / "state.json", export(*things))
    rule = write(tmp_path / "r.yaml", RULE + "enforcement: advisory")

    run = plangate("scan", stack, "--rules", rule, "--format=json")

    assert (run.code, len(run.report["findings"])) == (1, 3)
    assert [(each["reason"], each["count"]) for each in run.report["unchecked"]] == [
        ("cost-limit", 48)
    ]


def test_an_overrun_does_not_outlast_its_scan(tmp_path):
    assert statuses(tmp_path, 5000) == ["error"]
    assert statuses(tmp_path, 1000) == ["violation"]


def test_a_long_list_of_unknowns_gives_one_short_finding_that_keeps_every_reason(tmp_path):
    stack = write(tmp_path / "state.json", export(acl("api", *[UNKNOWN] * 3000, encrypted())))

    run = plangate("scan", stack, "--only=scaleway-k8s-acl-no-open-cidr", "--format=json")

    (finding,) = run.report["findings"]
    assert "aclRules[2].ip and many more, each of which is not known" in finding["message"]
    assert "aclRules[3000].ip, which is an encrypted secret" in finding["message"]
