"""The JSON values in a file, which may stand between log lines."""

import re
from typing import Any, NamedTuple

import msgspec

from plangate.model.errors import InputError
from plangate.model.limits import TOO_DEEP

NOT_WHOLE_JSON = "holds resources in text that is not whole JSON"

# What follows the bracket tells JSON from flow YAML, `{{ templates }}` and `[INFO]` lines.
_VALUE_START = re.compile(rb'\s*(?=\{\s*(?:["}]|\Z)|\[\s*[{\]])')
# An indented value must start as the clues say, since YAML often embeds JSON.
_NEXT_VALUE = rb'\n(?=\{\s*(?:["}]|\Z)|\[\s*\{|[ \t]+(?=\{)(?:%s))'
_YAML_MARKER = rb"(?m)^---[ \t]*\r?$"
_NOTHING = rb"(?!)"
_TEXT_OR_COMMENT = rb'(?s)("(?:[^"\\]|\\.)*+"?)|//[^\n]*|/\*.*?(?:\*/|\Z)'
_BLANK_TO_END = re.compile(rb"\s*\Z")


class JsonValue(NamedTuple):
    """`value` as the decoder gave it, from the bytes `start` to `end`."""

    value: Any
    start: int
    end: int


class Clues(NamedTuple):
    """Regular expressions with which a caller tells its own content from log lines.

    yaml: text which shows that the file is YAML.
    json: text that belongs inside a JSON value, so that lines which hold it are no log.
    opening: how a JSON value starts.
    """

    yaml: bytes = _NOTHING
    json: bytes = _NOTHING
    opening: bytes = _NOTHING


def json_values(
    data: bytes, file: str, decoder: msgspec.json.Decoder[Any], clues: Clues
) -> list[JsonValue] | None:
    """The file's JSON values without the log lines around them, or None if it is YAML.

    `msgspec.ValidationError` is the caller's.
    """
    values, offset = [], 0
    while not _BLANK_TO_END.match(data, offset):
        if start := _VALUE_START.match(data, offset):
            values.append(_decode(data, start.end(), file, decoder))
            offset = values[-1].end
            continue
        start = re.compile(_NEXT_VALUE % clues.opening).search(data, offset)
        if not start and not values:
            return None
        lines = data[offset : start.end() if start else None]
        if _is_yaml(lines, clues, after_json=bool(values)):
            return None
        if stray := re.search(clues.json, lines):
            raise InputError(NOT_WHOLE_JSON, file, line_at(data, offset + stray.start()))
        offset += len(lines)
    return values or None


def _is_yaml(lines: bytes, clues: Clues, after_json: bool) -> bool:
    """A rule of dashes in a log is no document marker when other log text stands beside it."""
    if re.search(clues.yaml, lines):
        return True
    if not re.search(_YAML_MARKER, lines):
        return False
    return after_json and not any(
        line.strip(b"- \t") and line[:1] != b"#" for line in lines.splitlines()
    )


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


def is_lenient_json(data: bytes) -> bool:
    """Whether it is JSON but for comments and trailing commas, as editors' settings are."""
    bare = re.sub(_TEXT_OR_COMMENT, rb"\1", data)
    return _is_json(re.sub(rb",(?=\s*+[}\]])", b"", bare))


def _is_json(data: bytes) -> bool:
    try:
        msgspec.json.decode(data, type=msgspec.Raw)
    except (ValueError, RecursionError):
        return False
    return True


def line_at(data: bytes, offset: int) -> int:
    return data.count(b"\n", 0, offset) + 1
