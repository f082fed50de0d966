"""Schemas as Pulumi's SDKs and the catalogs spell them, in the spelling of a CRD."""

from typing import Any

_NESTED = frozenset({"items", "additionalProperties", "not", "allOf", "anyOf", "oneOf"})
# By their letters alone: an SDK writes `x_kubernetes_validations` or `xKubernetesValidations`.
_EXTENSIONS = {
    f"xkubernetes{name.replace('-', '')}": f"x-kubernetes-{name}"
    for name in (
        "embedded-resource", "int-or-string", "list-map-keys", "list-type", "map-type",
        "preserve-unknown-fields", "validations",
    )
}  # fmt: skip


def standard_schema(raw: Any) -> Any:
    """Whatever is not shaped like a schema is left for `read_schema` to refuse."""
    if isinstance(raw, list):
        return list(map(standard_schema, raw))
    if not isinstance(raw, dict):
        return raw
    schema = {}
    for key, value in raw.items():
        if key in _NESTED:
            value = standard_schema(value)
        elif key == "properties" and isinstance(value, dict):
            # The catalogs' converter mistakes a list of properties for a schema, and closes it.
            value = {
                name: standard_schema(each) for name, each in value.items() if each is not False
            }
        elif key[:1] == "x":
            key = _EXTENSIONS.get(key.replace("_", "").lower(), key)
        if value is not None:
            schema[key] = value
    return schema | _single_type(schema["type"]) if isinstance(schema.get("type"), list) else schema


def _single_type(names: list[Any]) -> dict[str, Any]:
    """For JSON Schema's `type: [string, "null"]`."""
    others = [name for name in names if name != "null"]
    nullable = {"nullable": len(others) < len(names)}
    if len(others) == 1:
        return {"type": others[0], **nullable}
    return {"type": "", "anyOf": [{"type": name} for name in others], **nullable}
