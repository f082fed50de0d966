"""A resource as the object that admission gets: decoded, defaulted and placed in a namespace."""

from contextlib import suppress
from typing import Any

from plangate.model.inputs import Inputs
from plangate.model.paths import value_at
from plangate.model.resource import Resource
from plangate_cel import Unknown

from ..crds.definition import Definition
from ..kinds import CLUSTER_SCOPED, Kind, usual_plural
from ..schema.metadata import decode_resource
from ..schema.structural import SchemaError
from ..schema.version import give_name
from .defaults import with_defaults

_SERVER_FIELDS = {
    key: Unknown(f"metadata.{key}", "the API server sets") for key in ("uid", "creationTimestamp")
}


class ApiKind:
    """What the server knows of a kind. `namespaced` is None for a custom one with no CRD."""

    def __init__(self, kind: Kind, definition: Definition | None) -> None:
        self.kind = kind
        self.definition = definition
        self.plural = (definition and definition.plural) or usual_plural(kind.name)
        self.namespaced = definition.namespaced if definition else None
        if not kind.is_custom:
            self.namespaced = kind.name not in CLUSTER_SCOPED

    def admitted(self, resource: Resource, inputs: Inputs, is_old: bool = False) -> Any:
        """`inputs` are the resource's new or old ones, plain or masked."""
        if type(inputs.values) is not dict:
            return inputs.values
        from_pulumi = not resource.origin.is_manifest
        body = self._defaulted(inputs, from_pulumi, is_old)
        if type(metadata := body.get("metadata", {})) is dict:
            metadata = body["metadata"] = _SERVER_FIELDS | metadata
            give_name(metadata, from_pulumi)
            if self.namespaced is False:
                metadata.pop("namespace", None)
            else:
                metadata.setdefault("namespace", "default")
        return body

    def _defaulted(self, inputs: Inputs, from_pulumi: bool, is_old: bool) -> Any:
        if self.definition and (version := self.definition.versions.get(self.kind.version)):
            # Where the CRD is broken, its own check says so.
            with suppress(SchemaError):
                if is_old:
                    return version.stored(inputs.with_nulls)
                return version.submitted(inputs.with_nulls, None, from_pulumi, [])
        body = inputs.values | {"apiVersion": self.kind.api_version, "kind": self.kind.name}
        body |= decode_resource(body, (), [])
        return body if self.kind.is_custom else with_defaults(body, self.kind)


def metadata_field(body: Any, key: str, default: Any = None) -> Any:
    """Unknown if the object or its metadata is."""
    for value in (body, value_at(body, ("metadata",))):
        if isinstance(value, Unknown):
            return value
    return value_at(body, ("metadata", key), default)
