"""Whole scans of one manifest of each kind, against more and more CRD files."""

import tempfile
from pathlib import Path

import yaml

from .processes import SCAN, compare, prepare_as_an_install_does

SIZES = (500, 2_000, 8_000)
FIELDS = 20


def _crd(kind):
    fields = {
        f"field{n}": {"type": "integer", "description": f"Number {n}."} for n in range(FIELDS)
    }
    spec = {"type": "object", "properties": fields}
    spec["x-kubernetes-validations"] = [{"rule": "self.field0 <= self.field1"}]
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{kind.lower()}s.example.com"},
        "spec": {
            "group": "example.com",
            "scope": "Cluster",
            "names": {"kind": kind, "plural": f"{kind.lower()}s"},
            "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
        },
    }


def _write(size, directory):
    """Every tenth manifest breaks its CRD's rule. Gives their names."""
    for number in range(size):
        kind, spec = f"Kind{number}", {"field0": 2, "field1": 3 if number % 10 else 1}
        manifest = {"apiVersion": "example.com/v1", "kind": kind, "spec": spec}
        manifest["metadata"] = {"name": f"n{number}"}
        for folder, value in (("crds", _crd(kind)), ("manifests", manifest)):
            (directory / folder).mkdir(exist_ok=True)
            (directory / folder / f"{number}.yaml").write_text(
                yaml.dump(value, Dumper=yaml.CDumper)
            )
    return {f"n{number}" for number in range(0, size, 10)}


def _refused(report):
    return {each["resource"]["name"] for each in report["findings"]}


def main():
    prepare_as_an_install_does()
    for size in SIZES:
        with tempfile.TemporaryDirectory() as name:
            planted = _write(size, Path(name))
            contenders = {f"{size:,} CRD files": ([*SCAN, f"--crds={name}/crds"], _refused)}
            compare(contenders, Path(name, "manifests"), 3, planted)


if __name__ == "__main__":
    main()
