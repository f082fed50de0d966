"""Each recorded case of the AWS rules gives its verdict."""

import pytest

from tests.builtin.cases import verdict
from tests.support.needs import data_cases

CASES = data_cases("clouds/aws-pulumi.jsonl") + data_cases("clouds/aws-edges.jsonl")


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['rule']}: {case['name']}")
def test_the_case_gives_its_verdict(case):
    assert verdict(case) == case["expect"]
