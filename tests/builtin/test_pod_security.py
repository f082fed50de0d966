"""The Pod Security rules against the checks that kube-apiserver failed."""

from plangate.kubernetes.kinds import Kind
from tests.builtin.cases import findings_of, rules_by_id
from tests.support.needs import data_cases


def test_each_object_fails_exactly_the_rules_that_the_server_failed():
    rule_ids = [each for each in rules_by_id() if each.startswith("k8s-pss-")]
    resources, recorded = [], set()
    for number, case in enumerate(data_cases("kubernetes/pod-security.jsonl")):
        body = case["object"]
        resource_type = Kind.of(body["apiVersion"], body["kind"]).resource_type
        resources.append({"name": str(number), "type": resource_type, "inputs": body})
        failed = [f"k8s-pss-baseline-{each}" for each in case["baseline"]]
        # The restricted level repeats the baseline checks that it has no stricter form of.
        failed += {f"k8s-pss-restricted-{each}" for each in case["restricted"]} & {*rule_ids}
        recorded |= {(str(number), each, "violation") for each in failed}

    findings = findings_of(rule_ids, resources)

    assert {(each.resource.name, each.rule, each.status) for each in findings} == recorded
    assert {rule for _, rule, _ in recorded} == set(rule_ids)
