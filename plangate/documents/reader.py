"""A file of JSON or YAML, told apart by content."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from plangate.model.errors import InputError
from plangate.model.limits import MAX_NESTING, TOO_DEEP

from .document import Document
from .json_reader import Clues, JsonValue, json_values

_NO_CLUES = Clues()


def read_documents(data: bytes, file: str, clues: Clues = _NO_CLUES) -> list[Document]:
    """Every JSON value or YAML document of a file."""
    try:
        values = json_values(data, file, msgspec.json.Decoder(), clues)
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
