"""The JSON values in a file, which may stand between log lines."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from plangate.model.errors import InputError
from plangate.model.limits import TOO_DEEP

# What follows the bracket tells JSON from flow YAML, `{{ templates }}` and `[INFO]` lines.
_VALUE_START = re.compile(rb'\s*(?=\{\s*(?:["}]|\Z)|\[\s*[{\]])')
# An indented value must start as ours do, since YAML often embeds JSON.
_NEXT_VALUE = (
    rb'\n(?=\{\s*(?:["}]|\Z)|\[\s*\{'
    rb'|[ \t]+\{\s*"(?:version": ?\d|(?:steps|config|manifest|sequence|apiVersion)"))'
)
_TEXT_OR_COMMENT = rb'(?s)("(?:[^"\\]|\\.)*+"?)|//[^\n]*|/\*.*?(?:\*/|\Z)'
_BLANK_TO_END = re.compile(rb"\s*\Z")


class JsonValue(NamedTuple):
    """`value` as the decoder gave it, from the bytes `start` to `end`."""

    value: Any
    start: int
    end: int


def scan_json(
    data: bytes, file: str, decoder: msgspec.json.Decoder[Any]
) -> Iterator[JsonValue | bytes]:
    """Each top-level value, and each run of other lines. `ValidationError` is the caller's."""
    offset = 0
    while not _BLANK_TO_END.match(data, offset):
        if start := _VALUE_START.match(data, offset):
            found = _decode(data, start.end(), file, decoder)
            yield found
            offset = found.end
        else:
            start = re.compile(_NEXT_VALUE).search(data, offset)
            end = start.end() if start else len(data)
            yield data[offset:end]
            offset = end


def _decode(data: bytes, start: int, file: str, decoder: msgspec.json.Decoder[Any]) -> JsonValue:
    view = memoryview(data)
    try:
        return JsonValue(decoder.decode(view[start:]), start, len(data))
    except msgspec.ValidationError:
        raise
    except RecursionError:
        raise InputError(TOO_DEEP, file, line_at(data, start)) from None
    except msgspec.DecodeError as error:
        # msgspec gives the place only in its message.
        problem, _, byte = str(error).removeprefix("JSON is malformed: ").partition(" (byte ")
    if not byte:
        raise InputError("the JSON is cut off before its end", file, line_at(data, len(data) - 1))
    offset = start + int(byte.rstrip(")"))
    if problem == "trailing characters":
        return JsonValue(decoder.decode(view[start : offset - 1]), start, offset - 1)
    column = offset - data.rfind(b"\n", 0, offset)
    raise InputError(f"is not valid JSON: {problem}", file, line_at(data, offset), column)


def is_json_with_comments(data: bytes) -> bool:
    """Such as tsconfig.json and editors' settings, which may have trailing commas too."""
    bare = re.sub(_TEXT_OR_COMMENT, rb"\1", data)
    return bare != data and _is_json(re.sub(rb",(?=\s*[}\]])", b"", bare))


def holds_json(data: bytes, file: str) -> bool:
    parts = scan_json(data, file, msgspec.json.Decoder(msgspec.Raw))
    return _is_json(data) or any(isinstance(part, JsonValue) for part in parts)


def _is_json(data: bytes) -> bool:
    try:
        msgspec.json.decode(data, type=msgspec.Raw)
    except (msgspec.DecodeError, RecursionError):
        return False
    return True


def line_at(data: bytes, offset: int) -> int:
    return data.count(b"\n", 0, offset) + 1
