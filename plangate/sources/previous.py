"""`--old`: giving resources their previous inputs from other files."""

from collections.abc import Iterable, Sequence

from plangate.model.paths import value_at
from plangate.model.resource import Resource, Stack


def attach_previous(stacks: Iterable[Stack], previous: Sequence[Stack]) -> int:
    """Old inputs that a preview carries are kept. Gives how many resources found their match."""
    by_key = {
        key: old
        for stack in previous
        for old in stack
        if old.op not in ("delete", "read")
        for key in _keys(old)
    }
    matched = 0
    for resource in (each for stack in stacks for each in stack):
        old = next((by_key[key] for key in _keys(resource) if key in by_key), None)
        if old is not None:
            matched += 1
            resource.encoded_old = resource.encoded_old or old.encoded
    return matched


def _keys(resource: Resource) -> list[object]:
    """A Kubernetes object is also known by its name, so that state can precede a manifest."""
    # A kustomize patch has the id of the object that it patches.
    keys: list[object] = [(resource.id, resource.type.endswith("Patch"))]
    if resource.type.startswith("kubernetes:"):
        name = value_at(resource.inputs.values, ("metadata", "name"))
        namespace = value_at(resource.inputs.values, ("metadata", "namespace")) or "default"
        if isinstance(name, str) and isinstance(namespace, str):
            group, kind = resource.type.partition("/")[0], resource.type.rpartition(":")[2]
            keys.append((group, kind, namespace, name))
    return keys
