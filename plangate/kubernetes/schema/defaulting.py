"""Decoding as the server does it: unknown fields are pruned, nulls dropped, defaults applied."""

from functools import lru_cache
from typing import Any

from plangate.model.errors import did_you_mean
from plangate.model.paths import FieldPath

from .metadata import decode_resource
from .problems import Problem
from .structural import Schema

_RESOURCE_FIELDS = ("apiVersion", "kind", "metadata")
_NO_FIELDS = Schema()


def decode(body: dict[str, Any], schema: Schema, problems: list[Problem]) -> dict[str, Any]:
    """A copy of `body` as the later passes see it. Any problem here ends the request."""
    return _object(body, schema, (), problems, schema.preserves, is_resource=True)


def _value(
    value: Any, schema: Schema, path: FieldPath, problems: list[Problem], preserved: bool = False
) -> Any:
    preserved = preserved or schema.preserves
    if type(value) is dict:
        return _object(value, schema, path, problems, preserved, schema.embedded)
    if type(value) is not list or (preserved and schema.items is None):
        return value
    # Preserving carries over to a list's items, but stops at each declared property.
    items = schema.items or _NO_FIELDS
    return [
        _default(items)
        if item is None and not items.nullable
        else _value(item, items, (*path, index), problems, preserved)
        for index, item in enumerate(value)
    ]


def _object(
    value: dict[str, Any],
    schema: Schema,
    path: FieldPath,
    problems: list[Problem],
    preserved: bool,
    is_resource: bool,
) -> dict[str, Any]:
    decoded = {}
    properties = schema.properties
    for key, member in value.items():
        if is_resource and key in _RESOURCE_FIELDS:
            continue
        kind = type(member)
        if (child := properties.get(key) or schema.values) is None:
            if schema.additional_properties:
                decoded[key] = _value(member, _NO_FIELDS, (*path, key), problems)
            elif preserved:
                decoded[key] = member
            else:
                complaint, hint = "is not in the schema", did_you_mean(key, properties)
                problems.append(Problem((*path, key), "unknown-field", complaint, hint=hint))
        elif kind is dict or kind is list:
            decoded[key] = _value(member, child, (*path, key), problems)
        elif member is not None or child.nullable:
            decoded[key] = member
        elif child.default is not None:
            decoded[key] = _default(child)
    if is_resource:
        decoded |= decode_resource(value, path, problems)
        if path:
            _default_metadata(decoded, schema)
    for key, child in schema.defaulted:
        if key not in decoded:
            decoded[key] = _default(child)
    return decoded


def _default_metadata(resource: dict[str, Any], schema: Schema) -> None:
    """An embedded resource's schema may give its metadata defaults, but prunes nothing there."""
    metadata, declared = resource.get("metadata"), schema.properties.get("metadata")
    if type(metadata) is dict and declared is not None:
        resource["metadata"] = metadata | _value(metadata, declared, (), [], preserved=True)


@lru_cache(maxsize=4096)
def _default(schema: Schema) -> Any:
    """Defaults apply inside a default too. Objects share the result, so no pass may change it."""
    return _value(schema.default, schema, (), [])
