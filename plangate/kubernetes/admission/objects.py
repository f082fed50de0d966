"""A resource as the object that admission gets: decoded, defaulted and placed in a namespace."""

from contextlib import suppress
from typing import Any

from plangate.model.inputs import Inputs
from plangate.model.resource import Resource
from plangate.model.truth import Truth
from plangate.model.unknowns import NO_CRD, SET_BY_SERVER
from plangate_cel import Unknown

from ..crds.definition import Definition
from ..kinds import Kind, likely_plurals
from ..own_kinds.fields import with_quantities
from ..schema.metadata import decode_resource
from ..schema.structural import SchemaError
from ..schema.version import give_name
from .defaults import UID, field_at, with_defaults

_SERVER_FIELDS = {
    "uid": UID,
    "creationTimestamp": Unknown("metadata.creationTimestamp", SET_BY_SERVER),
}


class ApiKind:
    """What the server knows of a kind. `namespaced` is None for a custom one with no CRD."""

    def __init__(self, kind: Kind, definition: Definition | None) -> None:
        self.kind = kind
        self.definition = definition
        known = kind.served or definition
        self.namespaced = known.namespaced if known else None
        self._plurals = [known.plural] if known and known.plural else likely_plurals(kind.name)
        self._is_guess = not (known and known.plural)
        self.plural = self._plurals[0]

    def is_called(self, resource: str) -> Truth:
        """Whether `resource`, a name in a policy's `resources`, stands for this kind."""
        if resource == "*" or resource in self._plurals:
            return True
        # An irregular plural, as `indices` is of Index, changes only the last letters.
        word = self.kind.name.lower()
        is_alike = resource.startswith(word[:-2]) and 0 <= len(resource) - len(word) <= 3
        if self._is_guess and is_alike and resource.isalnum():
            return Unknown(f"the plural of {self.kind.name}", NO_CRD)
        return False

    def admitted(self, resource: Resource, inputs: Inputs, is_old: bool = False) -> Any:
        """`inputs` are the resource's new or old ones, plain or masked."""
        if type(inputs.values) is not dict:
            return inputs.values
        body = self._defaulted(inputs, resource.origin.names_objects, is_old)
        if type(metadata := body.get("metadata")) is dict:
            metadata = body["metadata"] = _SERVER_FIELDS | metadata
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
        if type(metadata := body.setdefault("metadata", {})) is dict:
            give_name(metadata, from_pulumi)
        if served := self.kind.served:
            body = with_quantities(body, served.type)
        return body if self.kind.is_custom else with_defaults(body, self.kind)


def metadata_field(body: Any, key: str, default: Any = None) -> Any:
    """Unknown if the object or its metadata is."""
    return field_at(body, ("metadata", key), default)
