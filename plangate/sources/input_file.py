"""What the table of formats and the readers of those formats share."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

import msgspec

from plangate.documents.json_reader import JsonValue, line_at
from plangate.model.errors import InputError
from plangate.model.resource import Resource, Stack

T = TypeVar("T")

# The top-level members of a JSON object, not yet decoded.
Fields: TypeAlias = Mapping[str, msgspec.Raw]


class Format(NamedTuple):
    """One kind of input. The patterns are regular expressions.

    recognises: whether one top-level JSON object of a file is of this format.
    magic: for a binary format, its first bytes.
    reader: `module:function` within this package, imported on first use. The function takes the
        `InputFile` and its JSON values of this format, and gives `Contents`.
    supersedes: the name of a format whose stack gives way to this one's, if one file has both.
    advice: in place of a reader, what to scan instead.
    mark, opening: text that only such a file holds, and how it starts. They tell a broken file of
        this format from an unrelated one.
    """

    name: str
    recognises: Callable[[Fields], bool] | None = None
    reader: str = ""
    advice: str = ""
    mark: bytes = b""
    opening: bytes = b""
    magic: bytes = b""
    supersedes: str = ""


class InputFile(NamedTuple):
    """A file's text, as UTF-8."""

    name: str
    data: bytes

    def decode(self, value: JsonValue, definition: type[T], kind: str) -> T:
        """One of the file's JSON values as a `definition`. `kind` names that in an error."""
        try:
            part = memoryview(self.data)[value.start : value.end]
            return msgspec.json.decode(part, type=definition)
        except ValueError as error:
            line = line_at(self.data, value.start)
            raise InputError(f"is not a whole {kind}: {error}", self.name, line) from None


class Contents(NamedTuple):
    """What a file holds. The manifests of all files become one stack."""

    stacks: Sequence[Stack] = ()
    manifests: Sequence[Resource] = ()


class NotScanned(InputError):
    """A file that is not broken, but holds nothing to check. A directory scan skips it."""

    def __init__(self, reason: str, cause: str, file: str) -> None:
        super().__init__(cause, file)
        self.reason = reason
