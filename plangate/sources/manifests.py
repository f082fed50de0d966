"""Kubernetes objects, from YAML or JSON."""

from collections.abc import Iterable
from functools import partial
from itertools import dropwhile
from typing import Any

from plangate.documents.document import Document
from plangate.documents.reader import unwrap_lists
from plangate.model.origin import Location, Origin
from plangate.model.paths import FieldPath, value_at
from plangate.model.resource import Resource

from .values import decode_inputs

# Files that have `apiVersion` and `kind` but are read by a tool, never sent to a server.
_TOOL_GROUPS = frozenset({"kustomize.config.k8s.io", "skaffold", "kind.x-k8s.io"})
_OBJECT_KEYS = frozenset({"apiVersion", "kind", "metadata", "spec", "data", "items"})


class _ManifestOrigin(Origin):
    is_manifest = True

    def __init__(self, document: Document) -> None:
        self.file = document.file
        self._document = document

    def line(self, resource: Resource, path: FieldPath) -> int:
        return self._document.line(path)

    def source(self, resource: Resource, path: FieldPath) -> Location:
        return Location(self.file, self.line(resource, path) or 1)

    def project_and_stack(self, resource: Resource) -> tuple[str, str]:
        return "", ""

    def id_scope(self, resource: Resource) -> str:
        return self.file


def read_manifests(documents: Iterable[Document]) -> list[Resource] | None:
    """The objects of one file, or None if it is no manifest."""
    documents = list(documents)
    items = [each for each in unwrap_lists(documents) if each.value not in (None, {})]
    if not any(_is_object(each.value) for each in (*documents, *items)):
        for each in items:
            _refuse_half_an_object(each)
        return None
    resources = [_resource(each) for each in dropwhile(_is_log_text, items)]
    return [each for each in resources if each.id.partition("/")[0] not in _TOOL_GROUPS]


def _is_object(value: Any) -> bool:
    return isinstance(value, dict) and all(_is_text(value, key) for key in ("apiVersion", "kind"))


def _is_log_text(document: Document) -> bool:
    """Such as the `Pulled:` and `Digest:` lines that Helm prints above a chart."""
    value = document.value
    return isinstance(value, str) or (isinstance(value, dict) and _OBJECT_KEYS.isdisjoint(value))


def _is_text(value: dict[str, Any], key: str) -> bool:
    return isinstance(value.get(key), str) and value[key] != ""


def _refuse_half_an_object(document: Document) -> None:
    """A manifest with a misspelt `kind` must not be skipped as an unrelated file."""
    value = document.value
    if isinstance(value, dict) and "metadata" in value and value.keys() & {"apiVersion", "kind"}:
        _resource(document)


def _resource(document: Document) -> Resource:
    value = document.value
    if not isinstance(value, dict):
        raise document.error("this document is not a Kubernetes object")
    for key in ("apiVersion", "kind"):
        if not _is_text(value, key):
            raise document.error(f"this Kubernetes object has no '{key}'", (key,))
    group, _, version = value["apiVersion"].rpartition("/")
    group, kind = group or "core", value["kind"]
    if (group, kind) == ("core", "List"):
        raise document.error("this List has no list of 'items'", ("items",))
    name = _metadata(value, "name") or _metadata(value, "generateName")
    resource_type = f"kubernetes:{group}/{version}:{kind}"
    return Resource(
        id=f"{group}/{kind}/{_metadata(value, 'namespace')}/{name}",
        type=resource_type,
        name=name,
        encoded=partial(decode_inputs, value, resource_type, from_pulumi=False),
        origin=_ManifestOrigin(document),
    )


def _metadata(value: dict[str, Any], key: str) -> str:
    found = value_at(value, ("metadata", key))
    return str(found) if isinstance(found, str | int | float) else ""
