"""Where the values of a YAML file stand, in a few bytes for each."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from plangate.model.paths import FieldPath

# The rows of one container's members: the first, and how many there are.
Span: TypeAlias = tuple[int, int]
NO_MEMBERS: Span = (0, 0)

_ROW_SIZE = 5


class Position(NamedTuple):
    """Where a value starts, and the line of its key. All count from 1."""

    key_line: int
    line: int
    column: int


class Positions:
    """A table with a row for each member of each container: its `Position`, then its own `Span`."""

    def __init__(self) -> None:
        self._rows = array("I")
        self._keys: list[str | None] = []
        self._row_by_key: dict[Span, dict[str | None, int]] = {}

    def add(self, rows: "array[int]", keys: Iterable[str] | None) -> Span:
        """The members of a mapping with these `keys`, or of a sequence."""
        count = len(rows) // _ROW_SIZE
        first = len(self._keys)
        self._rows += rows
        self._keys += [None] * count if keys is None else keys
        return first, count

    def find(self, start: Position, members: Span, path: FieldPath) -> Position:
        """Of the value at `path` in a container, or of the nearest one around it that exists."""
        for step in path:
            if (row := self._row(members, step)) is None:
                break
            at = row * _ROW_SIZE
            key_line, line, column, first, count = self._rows[at : at + _ROW_SIZE]
            start, members = Position(key_line, line, column), (first, count)
        return start

    def _row(self, members: Span, step: str | int) -> int | None:
        first, count = members
        if isinstance(step, int):
            return first + step if 0 <= step < count and self._keys[first] is None else None
        if members not in self._row_by_key:
            keys = self._keys[first : first + count]
            self._row_by_key[members] = {key: row for row, key in enumerate(keys, first)}
        return self._row_by_key[members].get(step)
