"""What the server makes of a resource and its old self."""

from typing import Any

from plangate.model.paths import FieldPath, value_or_unknown_at
from plangate.model.resource import Resource

from .problems import Problem
from .ratcheting import Pair
from .structural import Schema
from .typed import typed
from .version import Version


class Submission:
    """A resource as the server reads it.

    body: the object that is validated. With `masked`, it holds an unknown for each secret.
    undecodable: the problems that end the request before validation.
    pair: the body with the stored object, in an update.
    """

    def __init__(self, resource: Resource, version: Version, masked: bool = False) -> None:
        new, old = resource.inputs, None if resource.op == "replace" else resource.old
        if masked:
            new, old = new.masked, old and old.masked
        stored = version.stored(old.with_nulls) if old else None
        from_pulumi = resource.origin.names_objects
        self.undecodable: list[Problem] = []
        self.body = version.submitted(new.with_nulls, stored, from_pulumi, self.undecodable)
        self.pair = Pair(self.body, stored, version.schema) if old else None

    def value_at(self, path: FieldPath, schema: Schema) -> Any:
        """`self` for the rules at `path`."""
        return typed(value_or_unknown_at(self.body, path), schema, path, [])

    def old_value_at(self, path: FieldPath, schema: Schema) -> Any:
        """`oldSelf` for the rules at `path`, or None if there is none."""
        old = self.pair and self.pair.old_at(path)
        return None if old is None else typed(old, schema, path, [])
