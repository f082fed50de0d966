"""The pack and a scan, on the same resources."""

import json

import pytest

import plangate
from tests.crossguard.engine import Engine, urn
from tests.support.needs import ROOT
from tests.support.stacks import export, write

EVERY_RULE = {"overrides": {"*": {"enforcement": "mandatory"}}, "verbose": True}
EXAMPLES = ("aws", "azure", "gcp", "cpln", "nomad", "scaleway", "crossplane")


def managed(group, kind, name, **parameters):
    api_version = f"{group}/v1beta1"
    spec = {"forProvider": {"region": "eu-west-1", **parameters}}
    inputs = {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec}
    return state(f"kubernetes:{api_version}:{kind}", name, inputs)


def state(resource_type, name, inputs):
    return {"urn": urn(resource_type, name), "type": resource_type, "inputs": inputs}


def both(directory, states, *, is_preview=True):
    """What blocks in a scan, in the pack on arrival, and in the pack at the end."""
    engine = Engine(directory, is_preview=is_preview, **EVERY_RULE)
    early = []
    for each in states:
        name = each["urn"].rpartition("::")[2]
        links = {key: urns[0] for key, urns in each.get("propertyDependencies", {}).items() if urns}
        outputs = {"id": each.get("id", "")}
        early += engine.analyze(each["inputs"], each["type"], name, outputs=outputs, depends=links)
    file = write(directory / "state.json", export(*states))
    findings = plangate.scan(file, config=directory / "plangate.yaml").findings
    return (
        {(each.rule, each.resource.id) for each in findings if each.blocking},
        *(
            {(each.policy, each.urn) for each in found if each.level == "mandatory"}
            for found in (early, engine.finish())
        ),
    )


def example(name):
    """The resources of a bad example, as those of this stack."""
    text = (ROOT / "examples" / name / "bad.json").read_text()
    stack = json.loads(text)["deployment"]["resources"][0]["urn"].split("::")[:2]
    renamed = json.loads(text.replace("::".join(stack), "urn:pulumi:dev::shop"))
    kept = ("urn", "type", "id", "inputs", "propertyDependencies")
    return [
        {key: each[key] for key in kept if key in each}
        for each in renamed["deployment"]["resources"]
        if each.get("inputs") and each["urn"] == urn(each["type"], each["urn"].rpartition("::")[2])
    ]


@pytest.mark.parametrize("is_preview", [True, False])
@pytest.mark.parametrize("name", EXAMPLES)
def test_every_rule_blocks_the_same_resources_of_an_example(tmp_path, name, is_preview):
    scanned, early, late = both(tmp_path, example(name), is_preview=is_preview)

    assert scanned
    assert early | late == scanned


def test_a_cloud_rule_judges_what_crossplane_manages_and_follows_its_references(tmp_path):
    ssh = {"cidrIpv4": "0.0.0.0/0", "ipProtocol": "tcp", "fromPort": 22, "toPort": 22}
    versions = {"versioningConfiguration": [{"status": "Enabled"}], "bucketRef": {"name": "kept"}}
    states = [
        managed("ec2.aws.upbound.io", "SecurityGroupIngressRule", "ssh", **ssh),
        managed("s3.aws.upbound.io", "Bucket", "kept"),
        managed("s3.aws.upbound.io", "Bucket", "bare"),
        managed("s3.aws.upbound.io", "BucketVersioning", "versions", **versions),
    ]

    scanned, early, late = both(tmp_path, states)

    assert early | late == scanned
    assert ("aws-security-group-no-open-admin-port", states[0]["urn"]) in early
    blocked = {id.rpartition("::")[2] for rule, id in late if rule == "aws-s3-versioning"}
    assert blocked == {"bare"}


def test_a_finding_on_a_managed_resource_names_its_own_field(tmp_path):
    database = managed("rds.aws.upbound.io", "Instance", "orders", publiclyAccessible=True)
    engine = Engine(tmp_path, only=["aws-rds-no-public-access"])

    (found,) = engine.analyze(database["inputs"], database["type"], "orders")

    assert (found.urn, found.level) == (database["urn"], "mandatory")
    assert "field: spec.forProvider.publiclyAccessible = true" in found.message
