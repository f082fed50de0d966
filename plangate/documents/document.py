"""One JSON value or YAML document, and where its parts stand in the file."""

from typing import Any

from plangate.model.errors import InputError
from plangate.model.paths import FieldPath, value_at

from .positions import NO_MEMBERS, Position, Positions, Span

_TOP = Position(1, 1, 1)


class Document:
    """`positions` are those of the whole file, and `members` this value's part of them."""

    def __init__(
        self,
        value: Any,
        file: str,
        start: Position = _TOP,
        positions: Positions | None = None,
        members: Span = NO_MEMBERS,
        text: bytes = b"",
    ) -> None:
        self.value = value
        self.file = file
        self._file_text = text
        self._start = start
        self._positions = positions
        self._members = members

    def position(self, path: FieldPath = ()) -> Position:
        """Of the value at `path`, or of the nearest one around it that exists."""
        if self._positions is None:
            return self._start
        return self._positions.find(self._start, self._members, path)

    def line(self, path: FieldPath = ()) -> int:
        return self.position(path).key_line

    def place_in_text(self, path: FieldPath, offset: int) -> tuple[int, int]:
        """The line and column of one character of the YAML text at `path`.

        Quotes, escapes and folding only add characters or change blanks, so the other characters
        are found one after another.
        """
        _, line, column = self.position(path)
        rows = self._file_text.decode().split("\n")[line - 1 :]
        if not rows or not rows[0]:
            return line, column
        rows[0] = " " * (column - 1) + rows[0][column - 1 :]
        if rows[0].lstrip().startswith(("|", ">")):
            rows[0] = ""
        elif rows[0].lstrip().startswith(("'", '"')):
            rows[0] = " " * column + rows[0][column:]
        text, found = "\n".join(rows), -1
        for character in "".join(str(value_at(self.value, path))[: offset + 1].split()):
            found = max(found, text.find(character, found + 1))
        found = max(found, 0)
        return line + text.count("\n", 0, found), found - text.rfind("\n", 0, found)

    def error(self, cause: str, path: FieldPath = ()) -> InputError:
        return InputError(cause, self.file, self.line(path))

    def part(self, path: FieldPath) -> "Document":
        """The value at `path`, which must exist, as a document of its own."""
        value = self.value
        for step in path:
            value = value[step]
        return _Part(value, self, path)


class _Part(Document):
    def __init__(self, value: Any, whole: Document, path: FieldPath) -> None:
        self.value = value
        self.file = whole.file
        self._whole = whole
        self._path = path

    def position(self, path: FieldPath = ()) -> Position:
        return self._whole.position((*self._path, *path))
