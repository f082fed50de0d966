"""The reference cases of the Google Cloud rules."""

import pytest

from tests.builtin.cases import verdict
from tests.support.needs import data_cases

CASES = data_cases("clouds/gcp-pulumi.jsonl")


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['rule']}: {case['name']}")
def test_a_case_gives_its_verdict(case):
    assert verdict(case) == case["expect"]
