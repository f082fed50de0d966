"""A JSON value whose positions are worked out only when one is asked for."""

import json
import re
from bisect import bisect_right
from functools import cached_property
from typing import Any

from plangate.model.paths import FieldPath

from .document import Document
from .positions import Position

_SEPARATORS = re.compile(r"[\s,:]*")
_skip_value = json.JSONDecoder(parse_int=str).raw_decode


class JsonDocument(Document):
    def __init__(self, value: Any, file: str, source: bytes | memoryview, first_line: int) -> None:
        self.value = value
        self.file = file
        self._source = source
        self._first_line = first_line
        self._offsets: dict[int, dict[str | int, tuple[int, int]]] = {}

    @cached_property
    def _text(self) -> str:
        return str(self._source, "utf-8")

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self._text))]

    def position(self, path: FieldPath = ()) -> Position:
        key_offset = offset = 0
        for step in path:
            if offset not in self._offsets:
                self._offsets[offset] = self._index(offset)
            if step not in self._offsets[offset]:
                break
            key_offset, offset = self._offsets[offset][step]
        key_row, row = (bisect_right(self._line_starts, at) - 1 for at in (key_offset, offset))
        column = offset - self._line_starts[row] + 1
        return Position(self._first_line + key_row, self._first_line + row, column)

    def _index(self, start: int) -> dict[str | int, tuple[int, int]]:
        """The offsets of each key and value in the container that starts at `start`."""
        text = self._text
        members: dict[str | int, tuple[int, int]] = {}
        offset = self._past_separators(start + 1)
        while text[start] in "{[" and text[offset] not in "}]":
            key, key_offset = len(members), offset
            if text[start] == "{":
                key, offset = _skip_value(text, offset)
                offset = self._past_separators(offset)
            members[key] = (key_offset, offset)
            offset = self._past_separators(_skip_value(text, offset)[1])
        return members

    def _past_separators(self, offset: int) -> int:
        match = _SEPARATORS.match(self._text, offset)
        return match.end() if match else offset
