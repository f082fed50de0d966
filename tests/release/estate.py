"""The inputs on which version 0.1.0 was recorded."""

import json

from tests.support.needs import data, data_cases
from tests.support.stacks import export, write

CRD = """
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations: [{rule: self.min <= self.max}]
              properties: {min: {type: integer, minimum: 0}, max: {type: integer}}
"""
WIDGET = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: %s}, spec: %s}"
MANIFESTS = [CRD, WIDGET % ("low", "{min: -1, max: 1}"), WIDGET % ("wide", "{min: 5, max: 1}")]


def write_estate(directory):
    """Gives the files to scan from `directory`, apart from the recorded Pulumi files."""
    files = {
        f"{each['name']}.json": each["export"] for each in data_cases("release/examples.jsonl")
    }
    for case in data_cases("rules/cases.jsonl"):
        name = case["id"].replace("/", "-")
        files[f"{name}.json"] = _exported(name, case["resources"])
    files["widgets.yaml"] = "\n---\n".join(MANIFESTS)
    for name, content in files.items():
        write(directory / name, content)
    return list(files)


def pulumi_files():
    """Those that were written by a run that succeeded."""
    expected = json.loads(data("pulumi/files/expected.json").read_text())
    return [data(f"pulumi/files/{name}") for name in expected if expected[name]["exit"] != 2]


def _exported(stack, resources):
    urns = {
        it["name"]: f"urn:pulumi:{stack}::cases::{it['type']}::{it['name']}" for it in resources
    }
    return export(
        *(
            {
                "urn": urns[each["name"]],
                "custom": True,
                "type": each["type"],
                "inputs": each["inputs"],
                "propertyDependencies": {
                    field: [urns[name] for name in names]
                    for field, names in each.get("propertyDependencies", {}).items()
                },
            }
            for each in resources
        )
    )
