"""The alias `aws.Taggable` follows the SDK."""

import runpy

from tests.support.needs import ROOT, sdk_schemas


def test_the_list_is_what_the_script_finds_in_the_current_sdk():
    script = runpy.run_path(str(ROOT / "scripts" / "aws_taggable.py"))
    (wheel,) = (sdk_schemas().parent / "sdks").glob("pulumi_aws-*.whl")

    found = script["taggable_types"](wheel)

    assert "aws:sqs/queue:Queue" in found
    assert "aws:autoscaling/group:Group" not in found
    assert script["TAGGABLE"].read_text().split() == found, "run scripts/aws_taggable.py"
