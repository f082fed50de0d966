"""The rules of `examples/company`: their own tests, and a real preview with them as a pack."""

import shutil

import pytest

from tests.crossguard.pulumi_cli import BASELINE, Project
from tests.support.cli import plangate
from tests.support.needs import ROOT
from tests.support.stacks import write

COMPANY = ROOT / "examples" / "company"
PROGRAM = """
import json

import pulumi
from pulumi import CustomResource, ProviderResource, ResourceOptions

TAGS = {"tags": {"owner": "shop", "cost-center": "42"}}
BUCKET, BLOCK = "aws:s3/bucket:Bucket", "aws:s3/bucketPublicAccessBlock:BucketPublicAccessBlock"
SETTINGS = ["blockPublicAcls", "blockPublicPolicy", "ignorePublicAcls", "restrictPublicBuckets"]
eu = ProviderResource("aws", "eu", {"region": "eu-west-1", "defaultTags": TAGS})
us = ProviderResource("aws", "us", {"region": "us-east-1", "defaultTags": TAGS})
bare = ProviderResource("aws", "bare", {"region": "eu-west-1"})


def aws(token, name, inputs, provider=eu, **options):
    return CustomResource(token, name, inputs, ResourceOptions(provider=provider, **options))


def policy(action):
    return {"policy": json.dumps({"Statement": [{"Effect": "Allow", "Action": action}]})}


def pod(name, image):
    spec = {"containers": [{"name": "app", "image": image}]}
    CustomResource("kubernetes:core/v1:Pod", name, {"spec": spec})


assets = aws(BUCKET, "assets", {})
aws(BLOCK, "assets", {"bucket": assets.id, **dict.fromkeys(SETTINGS, True)})
aws("aws:ec2/instance:Instance", "web", {"instanceType": "m7g.large"})
aws("aws:iam/policy:Policy", "reader", policy("s3:GetObject"))
aws("aws:rds/instance:Instance", "orders", {"deletionProtection": True}, protect=True)
pod("shop", "registry.example.com/shop:1.4")
"""
MISTAKES = """
aws("aws:sqs/queue:Queue", "untagged", {}, bare)
aws("aws:sqs/queue:Queue", "abroad", {}, us)
aws("aws:ec2/instance:Instance", "small", {"instanceType": "t4g.micro"})
aws("aws:iam/policy:Policy", "wide", policy("s3:*"))
aws(BUCKET, "unblocked", {})
aws("aws:rds/instance:Instance", "unprotected", {"deletionProtection": True})
pod("foreign", "busybox:1.37")
"""


def test_the_rules_pass_their_own_tests_and_each_validation_fails_in_one():
    run = plangate("test", COMPANY / "rules")

    assert (run.code, run.out.split()[0], run.err) == (0, "PASSED", "")


def test_a_preview_passes_a_sound_stack_and_blocks_each_mistake(tmp_path):
    pack = shutil.copytree(BASELINE, tmp_path / "pack")
    shutil.copytree(COMPANY, pack, dirs_exist_ok=True)
    project = Project(tmp_path, PROGRAM, providers=["aws", "kubernetes"])
    project.pulumi("stack", "init", "prod")

    sound = project.preview("--policy-pack", pack)
    project.write(PROGRAM + MISTAKES)
    broken = project.preview("--policy-pack", pack)

    assert (sound.code, sound.blocked) == (0, set())
    assert broken.blocked == {
        ("company-required-tags", "untagged"),
        ("company-allowed-regions", "abroad"),
        ("company-instance-types", "small"),
        ("company-iam-no-wildcard", "wide"),
        ("company-public-access-block", "unblocked"),
        ("company-databases-protected", "unprotected"),
        ("company-image-registry", "foreign"),
    }


@pytest.mark.slow
def test_a_scan_of_a_preview_blocks_the_replacement_of_a_production_database(tmp_path):
    token = "aws:rds/instance:Instance"
    project = Project(tmp_path, f"import pulumi; pulumi.CustomResource('{token}', 'db')", ["aws"])
    project.pulumi("stack", "init", "prod")
    project.up("--skip-preview")
    replacing = project.pulumi("preview", "--json", f"--replace=urn:pulumi:prod::shop::{token}::db")
    preview = write(tmp_path / "preview.json", replacing.out)

    only = ["--only", "company-databases-never-replaced"]
    run = plangate("scan", preview, "--config", COMPANY / "plangate.yaml", *only, "--format=json")

    assert run.code == 1
    assert [each["message"] for each in run.report["findings"]] == [
        "This change would replace the database, and lose its data"
    ]
