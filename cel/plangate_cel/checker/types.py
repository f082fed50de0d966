"""Static types. A type is the tuple of the shapes that a value may have."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple, TypeAlias

from ..equality import NUMBER_KINDS

Steps: TypeAlias = tuple[str | int, ...]
CelType: TypeAlias = tuple["Shape", ...]

UNWRAP = "; unwrap the optional with orValue()"


class Field(NamedTuple):
    type: CelType
    required: bool = True


class Record:
    """The named fields of a map. They are read on first use, since schemas may be recursive.

    rest: the type of any other field, or None if there is no other.
    admits: which names such other fields may have.
    noun: what to call a field in place of "field", where each must be declared.
    """

    def __init__(
        self,
        name: str,
        read_fields: Callable[[], Mapping[str, Field]],
        rest: CelType | None = None,
        admits: Callable[[str], bool] = lambda name: True,
        noun: str = "",
    ) -> None:
        self.name = name
        self.rest = rest
        self.admits = admits
        self.noun = noun
        self._read_fields = read_fields

    @cached_property
    def fields(self) -> Mapping[str, Field]:
        return self._read_fields()

    @property
    def is_literal(self) -> bool:
        return not self.name


class Vocabulary(NamedTuple):
    """The texts that a string can be. `objection` is empty for one of them."""

    objection: Callable[[str], str]
    is_certain: bool = True


class Shape(NamedTuple):
    """
    kind: as `kind_of` names it, or `dyn`.
    text: the one value of a constant string.
    assures: whether a filter has let through only values that have the field at these steps.
    """

    kind: str
    parameters: tuple[CelType, ...] = ()
    record: Record | None = None
    text: str | None = None
    vocabulary: Vocabulary | None = None
    assures: Callable[[Steps], bool] | None = None


def simple(kind: str, *parameters: CelType) -> CelType:
    return (Shape(kind, parameters),)


#: What has no value: a member of `[]`, or the result of a fault. It fits everywhere.
NEVER: CelType = ()
DYN = simple("dyn")
BOOL = simple("bool")
INT = simple("int")
STRING = simple("string")
NUMBER = INT + simple("double")


def of_record(record: Record) -> CelType:
    return (Shape("map", record=record),)


def of_text(vocabulary: Vocabulary) -> CelType:
    return (Shape("string", vocabulary=vocabulary),)


def union(types: Iterable[CelType]) -> CelType:
    shapes = dict.fromkeys(shape for each in types for shape in each)
    return DYN if DYN[0] in shapes else tuple(shapes)


def may_be(subject: CelType, *kinds: str) -> bool:
    return not subject or any(shape.kind in ("dyn", *kinds) for shape in subject)


def parameters_of(shape: Shape) -> tuple[CelType, ...]:
    """A record counts as a map from strings to any of its fields."""
    if (record := shape.record) is None:
        return shape.parameters
    values = union([*(field.type for field in record.fields.values()), record.rest or NEVER])
    return (STRING if record.fields or not record.is_literal else NEVER, values)


def contents(subject: CelType, kind: str, index: int = -1) -> CelType:
    """The members of the lists, the values of the maps, or what the optionals hold."""
    if subject == DYN:
        return DYN
    return union(parameters_of(shape)[index] for shape in subject if shape.kind == kind)


def comparable(left: CelType, right: CelType) -> bool:
    """Whether a value of one type can equal a value of the other."""
    if not left or not right or DYN in (left, right):
        return True
    return any(_comparable(a, b) for a in _outlines(left) for b in _outlines(right))


def _outlines(subject: CelType) -> set[tuple[str, tuple[CelType, ...]]]:
    return {(shape.kind, shape.parameters) for shape in subject}


def _comparable(a: tuple[str, tuple[CelType, ...]], b: tuple[str, tuple[CelType, ...]]) -> bool:
    if a[0] != b[0]:
        return a[0] in NUMBER_KINDS and b[0] in NUMBER_KINDS
    return all(map(comparable, a[1], b[1]))


def describe(subject: CelType, depth: int = 3) -> str:
    if not subject or not depth:
        return "dyn"
    names = "|".join(dict.fromkeys(_describe(shape, depth) for shape in subject))
    return names.replace("int|double", "number")


def describe_with_advice(subject: CelType) -> str:
    """For a place where no optional is wanted."""
    return describe(subject) + (UNWRAP if all(each.kind == "optional" for each in subject) else "")


def _describe(shape: Shape, depth: int) -> str:
    if shape.record:
        return "map" if shape.record.is_literal else "object"
    inner = ", ".join(describe(each, depth - 1) for each in shape.parameters)
    return f"{shape.kind}({inner})" if inner else shape.kind
