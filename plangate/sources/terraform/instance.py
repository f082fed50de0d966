"""One instance of a resource, alike for plans and states."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec import Meta, Raw, Struct

from plangate.model.errors import InputError
from plangate.model.limits import MAX_NESTING, TOO_DEEP
from plangate.model.paths import FieldPath
from plangate.model.resource import Operation

from .addresses import within, written_key

Text: TypeAlias = Annotated[str, Meta(min_length=1)]
# Of the JSON format. A new major version may mean anything.
Version: TypeAlias = Annotated[str, Meta(pattern=r"^[01]\.")]

NULL = Raw(b"null")


class Snapshot(Struct, gc=False):
    """An instance's values at one time.

    sensitive, unknown: mirrors of the values with `true` marks. A state file lists paths instead.
    """

    values: Raw
    sensitive: Raw | list[FieldPath] = NULL
    unknown: Raw = NULL

    @property
    def sensitive_paths(self) -> list[FieldPath]:
        if isinstance(self.sensitive, list):
            return list(self.sensitive)
        return list(_marked(decode(self.sensitive))) if b"true" in bytes(self.sensitive) else []


class Instance(Struct, kw_only=True, gc=False):
    """`now` is what the plan leaves; for a deleted instance, what it removes."""

    address: str
    module_address: str
    type: str
    name: str
    index: int | str | None
    op: Operation | Literal["read"]
    now: Snapshot
    before: Snapshot | None = None

    @property
    def block_address(self) -> str:
        """The address without the instance's own key."""
        return within(self.module_address, f"{self.type}.{self.name}")

    @property
    def key(self) -> str:
        return written_key(self.index)


class Record(Struct, gc=False):
    """What a plan and a printed state both say of an instance."""

    address: Text
    mode: Literal["managed", "data", "ephemeral"]
    type: Text
    name: Text
    index: int | str | None = None

    def instance(
        self,
        module_address: str,
        op: Operation | Literal["read"],
        now: Snapshot,
        before: Snapshot | None = None,
    ) -> Instance:
        return Instance(
            address=self.address,
            module_address=module_address,
            type=self.type,
            name=self.name,
            index=self.index,
            op=op,
            now=now,
            before=before,
        )


class Identity(Struct, gc=False):
    """The values by which others refer to a resource that exists."""

    id: Any = None
    arn: Any = None
    self_link: Any = None


decode = msgspec.json.Decoder().decode
decode_object = msgspec.json.Decoder(dict[str, Any]).decode
decode_identity = msgspec.json.Decoder(Identity).decode


def _marked(marks: Any, path: FieldPath = ()) -> Iterator[FieldPath]:
    """The path of each `true` in a mirror of a value."""
    if marks is True:
        yield path
    elif len(path) >= MAX_NESTING:
        raise RecursionError
    elif isinstance(marks, dict | list):
        for step, mark in marks.items() if isinstance(marks, dict) else enumerate(marks):
            yield from _marked(mark, (*path, step))


@contextmanager
def reading(file: str, address: str = "") -> Iterator[None]:
    """Turns a failure to decode a part of `file` into a message. Most parts are decoded late."""
    place = f"{address}: " if address else ""
    try:
        yield
    except RecursionError:
        raise InputError(place + TOO_DEEP, file) from None
    except ValueError as error:
        raise InputError(f"{place}holds a damaged value: {error}", file) from None
