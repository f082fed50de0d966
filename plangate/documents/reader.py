"""A file of JSON or YAML, told apart by content."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from plangate.model.errors import InputError
from plangate.model.limits import MAX_NESTING, TOO_DEEP

from .document import Document
from .json_reader import JsonValue, scan_json

_YAML_KEY = rb"""(?m)^["']?(?:apiVersion|kind)["']?:|(?:^[ \t-]*|[{,][ \t]*)'?apiVersion'? *:"""
_YAML_MARKER = rb"(?m)^---[ \t]*\r?$"
_PULUMI_RESOURCE = rb'"urn": ?"urn:pulumi:'


def json_values(
    data: bytes, file: str, decoder: msgspec.json.Decoder[Any]
) -> list[JsonValue] | None:
    """The file's JSON values without the log lines around them, or None if it is YAML."""
    values = []
    for part in scan_json(data, file, decoder):
        if isinstance(part, JsonValue):
            values.append(part)
        elif _is_yaml(part, data, after_json=bool(values)):
            return None
        elif b'"urn"' in part or b'"apiVersion"' in part:
            if len(part) == len(data) and not re.search(_PULUMI_RESOURCE, part):
                return None
            line = data.count(b"\n", 0, data.find(part) + len(part) - len(part.lstrip())) + 1
            raise InputError("holds resources in text that is not whole JSON", file, line)
    return values or None


def _is_yaml(lines: bytes, data: bytes, after_json: bool) -> bool:
    """A rule of dashes in a log is no document marker when other log text stands beside it."""
    if re.search(_YAML_KEY, lines):
        return True
    if not re.search(_YAML_MARKER, lines):
        return False
    others = (line for line in lines.splitlines() if line.strip(b"- \t") and line[:1] != b"#")
    return not any(others) and (after_json or b'"apiVersion"' in data)


def read_documents(data: bytes, file: str) -> list[Document]:
    """Every document in a file of Kubernetes objects or schemas."""
    try:
        values = json_values(data, file, msgspec.json.Decoder())
    except msgspec.ValidationError as error:
        raise InputError(f"is not valid JSON: {error}", file) from None
    if values is None:
        from .yaml_reader import read_kubernetes_yaml

        return read_kubernetes_yaml(data, file)
    return list(_json_documents(data, file, values))


def _json_documents(data: bytes, file: str, values: Iterable[JsonValue]) -> Iterator[Document]:
    from .json_document import JsonDocument

    line, counted = 1, 0
    for value, start, end in values:
        line, counted = line + data.count(b"\n", counted, start), start
        if _is_too_deep(value):
            raise InputError(TOO_DEEP, file, line)
        yield JsonDocument(value, file, memoryview(data)[start:end], line)


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_NESTING):
        level = [
            member
            for container in level
            for member in (container.values() if type(container) is dict else container)
            if type(member) is dict or type(member) is list
        ]
        if not level:
            return False
    return True


def unwrap_lists(documents: Iterable[Document]) -> Iterator[Document]:
    """With each Kubernetes `List`, and each bare array, replaced by its items."""
    for document in documents:
        value = document.value
        if isinstance(value, list):
            yield from unwrap_lists(document.part((index,)) for index in range(len(value)))
        elif _is_list_object(value):
            yield from unwrap_lists([document.part(("items",))] if value["items"] else [])
        else:
            yield document


def _is_list_object(value: Any) -> bool:
    is_named_so = isinstance(value, dict) and str(value.get("kind")).endswith("List")
    return is_named_so and isinstance(value.get("items", 0), list | None)
