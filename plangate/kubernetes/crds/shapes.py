"""Short ways to write the schemas that plangate itself knows."""

from typing import Any, TypeAlias

Raw: TypeAlias = dict[str, Any]

TEXT: Raw = {"type": "string"}
FLAG: Raw = {"type": "boolean"}
TIME: Raw = {"type": "string", "format": "date-time"}
TEXT_MAP: Raw = {"type": "object", "additionalProperties": TEXT}


def record(properties: Raw, required: str = "") -> Raw:
    return {"type": "object", "properties": properties, "required": required.split()}


def texts(names: str) -> Raw:
    return dict.fromkeys(names.split(), TEXT)


def required_texts(names: str) -> Raw:
    return record(texts(names), required=names)


def choice(words: str, default: Any = None) -> Raw:
    return {"type": "string", "enum": words.split(), "default": default}


CONDITIONS: Raw = {
    "type": "array",
    "x-kubernetes-list-type": "map",
    "x-kubernetes-list-map-keys": ["type"],
    "items": record(
        texts("type status reason message")
        | {"lastTransitionTime": TIME, "observedGeneration": {"type": "integer"}},
        required="type status reason lastTransitionTime",
    ),
}
