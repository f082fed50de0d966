"""The verdicts that a real kube-apiserver gave."""

import pytest

from plangate.kubernetes.custom_resources import CustomResources
from tests.kubernetes.objects import findings_for, server_field
from tests.support.needs import shared, shared_cases

POD_IDENTITY = "eks.aws.m.upbound.io_podidentityassociations.yaml"


@pytest.fixture(scope="module")
def cases():
    return shared_cases("kubernetes/objects.jsonl")


def recorded(case):
    """The failing rules with their messages, and the fields that fail the schema."""
    causes = [each for each in case["causes"] if "were not checked" not in each["message"]]
    rules = [
        (server_field(each["field"]), each["rule_message"], each.get("runtime_error", False))
        for each in causes
        if each["kind"] == "cel"
    ]
    fields = {server_field(each["field"]) for each in causes if each["kind"] != "cel"}
    return case["valid"], set(rules), fields


def ours(checker, case):
    findings = findings_for(checker, case["object"], case.get("old"))
    rules = [
        (each.path, each.message, each.status == "error")
        for each in findings
        if each.rule == "crd-validation"
    ]
    return not findings, set(rules), {each.path for each in findings if each.rule == "crd-schema"}


def differences(checker, cases):
    assert cases
    outcomes = ((case["id"], ours(checker, case), recorded(case)) for case in cases)
    return {name: (own, theirs) for name, own, theirs in outcomes if own != theirs}


def test_every_object_gets_the_servers_verdict_messages_and_fields(cases):
    checker = CustomResources([str(shared("kubernetes/crds"))], None)

    assert differences(checker, cases) == {}


def test_the_built_in_crd_agrees_with_the_published_one(cases):
    own = [case for case in cases if case["crd"] == POD_IDENTITY]

    assert differences(CustomResources([], None), own) == {}


def test_the_catalog_form_agrees_with_the_crd(cases):
    own = [case for case in cases if case["crd"] == POD_IDENTITY]
    checker = CustomResources([str(shared("kubernetes/catalog"))], None)

    schema = checker.schema_for("kubernetes:eks.aws.m.upbound.io/v1beta1:PodIdentityAssociation")
    assert schema["properties"]["spec"]["additionalProperties"] is False
    assert differences(checker, own) == {}
