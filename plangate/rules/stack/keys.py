"""The keys of an index, and when two of them are the same although not all is known."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple, TypeAlias

from plangate.model.resource import Resource
from plangate_cel import Optional, Unknown
from plangate_cel.budget import spend
from plangate_cel.unknowns import depends_on
from plangate_cel.values import MISSING, CustomEquality, Opaque, Value

from .resource_value import ResourceValue


class Part(NamedTuple):
    """One member of a key. A field that is None is not known.

    target: the one resource that the value comes from. cause: why the value is not known.
    """

    value: Hashable | None
    target: Resource | None = None
    target_id: str | None = None
    present: bool | None = True
    cause: Unknown | None = None


class Members(NamedTuple):
    """A list or map, as the value of a part."""

    is_map: bool
    entries: frozenset[Hashable]


Key: TypeAlias = tuple[Part, ...]
#: For each part, which of its fields are known, the most telling first.
Shape: TypeAlias = tuple[tuple[int, ...], ...]

VALUE, TARGET, PRESENCE = map(Part._fields.index, ("value", "target_id", "present"))
_ABSENT = Part(MISSING, present=False)


class Link(Opaque, CustomEquality):
    """A value that refers to a resource: two unknown ones are the same if the resource is."""

    __slots__ = ("part",)
    kind = "stack.Link"

    def __init__(self, value: Value, dependencies: Value) -> None:
        self.part = part = part_of(value)
        is_single = isinstance(dependencies, list) and len(dependencies) == 1
        if is_single and isinstance(dependencies[0], ResourceValue):
            target = dependencies[0].resource
            self.part = Part(part.value, target, target.id, part.present, part.cause)

    def cel_equals(self, other: Value) -> Value:
        ours, theirs = self.part, part_of(other)
        field = common_field(*shape_of((ours, theirs)))
        if field is not None and ours[field] != theirs[field]:
            return False
        return field in (VALUE, TARGET) or depends_on(ours.cause, theirs.cause)


def part_of(value: Value) -> Part:
    if type(value) is str:
        return Part(value)
    if isinstance(value, Link):
        return value.part
    if isinstance(value, Optional):
        return part_of(value.value) if value.present else _ABSENT
    if isinstance(value, Unknown):
        return Part(None, present=None if value.derived else True, cause=value)
    if value is None:
        return _ABSENT
    if isinstance(value, ResourceValue):
        return Part((ResourceValue, value.resource.id), value.resource)
    if isinstance(value, list | tuple | Mapping):
        return _container(value)
    # In Python `True == 1`.
    return Part((bool, value) if isinstance(value, bool) else value)


def _container(value: Value) -> Part:
    spend(len(value))
    entries = value.items() if isinstance(value, Mapping) else enumerate(value)
    parts = {name: part_of(member) for name, member in entries}
    if causes := [part.cause for part in parts.values() if part.cause]:
        return Part(None, cause=depends_on(*causes))
    members = frozenset((name, part.value) for name, part in parts.items())
    return Part(Members(isinstance(value, Mapping), members))


def key_of(value: Value) -> Key:
    """A list is a key of several parts."""
    return tuple(map(part_of, value)) if isinstance(value, list) else (part_of(value),)


_KNOWN_FIELDS = {
    (value, target, presence): (VALUE,) * value + (TARGET,) * target + (PRESENCE,) * presence
    for value in (False, True)
    for target in (False, True)
    for presence in (False, True)
}


def shape_of(key: Key) -> Shape:
    return tuple(
        [
            _KNOWN_FIELDS[value is not None, target is not None, present is not None]
            for value, target, _, present, _ in key
        ]
    )


def common_field(ours: tuple[int, ...], theirs: tuple[int, ...]) -> int | None:
    """The field by which two parts compare. Equal presence leaves the answer open."""
    return next((field for field in ours if field in theirs), None)
