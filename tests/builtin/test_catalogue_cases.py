"""The reference cases, each written as exported state and scanned."""

import pytest

import plangate
from tests.support.needs import data_cases
from tests.support.stacks import export, state, write

CASES = data_cases("rules/cases.jsonl")


def exported(resources):
    urns = {each["name"]: state(each["type"], each["name"], {})["urn"] for each in resources}
    return export(
        *(
            state(
                each["type"],
                each["name"],
                each["inputs"],
                propertyDependencies={
                    field: [urns[name] for name in names]
                    for field, names in each.get("propertyDependencies", {}).items()
                },
            )
            for each in resources
        )
    )


def names(report, status):
    return sorted({each.resource.name for each in report.findings if each.status == status})


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_case_gives_its_violations_and_unknowns(case, tmp_path):
    file = write(tmp_path / "state.json", exported(case["resources"]))

    report = plangate.scan(file, only=case["rule"])

    assert names(report, "error") == []
    assert names(report, "violation") == sorted(case["violation"])
    assert names(report, "unknown") == sorted(case["unknown"])
