"""What a real kube-apiserver allowed and denied."""

from plangate.kubernetes.custom_resources import CustomResources
from tests.kubernetes.objects import admission_findings
from tests.support.needs import shared, shared_cases


def without_cause(message):
    """The wording of a CEL error is the engine's own."""
    return message.partition(" resulted in error: ")[0]


def test_every_request_gets_the_servers_verdict_message_and_warnings():
    custom_resources = CustomResources([str(shared("kubernetes/crds"))], None)
    ours, recorded = {}, {}
    for case in shared_cases("kubernetes/admission.jsonl"):
        findings = admission_findings(
            case["policies"], case["object"], case.get("old"), custom_resources
        )
        assert all(each.status != "unknown" for each in findings), case["id"]
        ours[case["id"]] = [without_cause(each.message) for each in findings if not each.advisory]
        recorded[case["id"]] = [] if case["allowed"] else [without_cause(case["message"])]
        for warning in case.get("warnings", ()):
            assert any(each.advisory and each.message in warning for each in findings), case["id"]

    assert len(ours) > 50
    assert ours == recorded
