"""A small CRD and its objects, and scans of them through the CLI."""

import yaml

from tests.support.cli import plangate
from tests.support.stacks import export, state, write

WIDGET = "kubernetes:example.com/v1:Widget"
CRD_TYPE = "kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition"
TEXT, NUMBER = {"type": "string"}, {"type": "integer"}


def ruled(schema, *rules):
    written = [{"rule": each} if isinstance(each, str) else each for each in rules]
    return schema | {"x-kubernetes-validations": written}


def record(**properties):
    return {"type": "object", "properties": properties}


def list_of(items, *keys):
    keyed = {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": list(keys)}
    return {"type": "array", "items": items} | (keyed if keys else {})


RANGE = ruled(
    record(min=NUMBER, max=NUMBER), {"rule": "self.min <= self.max", "message": "min is above max"}
)


def crd(spec=RANGE, kind="Widget", group="example.com", **fields):
    version = {"name": "v1", "served": True, "schema": {"openAPIV3Schema": record(spec=spec)}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{kind.lower()}s.{group}"},
        "spec": {
            "group": group,
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": f"{kind.lower()}s"},
            "versions": [version],
        }
        | fields,
    }


def widget(spec, name="w", **fields):
    body = {"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": name}}
    return body | {"spec": spec} | fields


def write_yaml(path, *objects):
    return write(path, yaml.safe_dump_all(objects, sort_keys=False))


def write_stack(path, *objects):
    """As Pulumi resources in exported state."""

    def resource(number, body):
        group, _, version = body["apiVersion"].rpartition("/")
        return state(f"kubernetes:{group or 'core'}/{version}:{body['kind']}", f"r{number}", body)

    return write(path, export(*(resource(*each) for each in enumerate(objects))))


def scan(*arguments):
    return plangate("scan", *arguments, "--no-builtin", "--format", "json")


def scan_stack(directory, schema, spec, *flags):
    """One Widget in a Pulumi stack."""
    definition = write_yaml(directory / "crd.yaml", crd(schema))
    return scan(write_stack(directory / "state.json", widget(spec)), "--crds", definition, *flags)


def listed(run, *keys):
    """Each finding's status and path, and any other `keys`."""
    assert run.code in (0, 1), run.err
    return sorted(
        tuple(each[key] for key in ("status", "path", *keys)) for each in run.report["findings"]
    )
