"""CEL's values that Python lacks, and the CEL kind of every Python value."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar, Final, TypeAlias

from .errors import EvalError

Value: TypeAlias = Any

INT_MIN: Final = -(2**63)
INT_MAX: Final = 2**63 - 1
UINT_MAX: Final = 2**64 - 1
NANOS_PER_SECOND: Final = 10**9
FIRST_SECOND: Final = -62_135_596_800
LAST_SECOND: Final = 253_402_300_799
MISSING: Final[Value] = object()
_MICROSECOND: Final = timedelta(microseconds=1)


class UInt(int):
    """CEL's `uint`."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"UInt({int(self)})"

    def __str__(self) -> str:
        return int.__repr__(self)


class UntypedZero(int):
    """The sum of an empty list: the int 0, or another type's zero where an int does not fit."""

    __slots__ = ()


class Opaque:
    """Base of values that are neither scalars nor containers. They compare by `identity`."""

    __slots__ = ()
    kind: ClassVar[str]

    def identity(self) -> object:
        return id(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Opaque) or other.kind != self.kind:
            return False
        return self.identity() == other.identity()

    def __hash__(self) -> int:
        return hash(self.identity())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.identity()!r})"


class Type(Opaque):
    """A type as a value, such as the result of `type(1)`."""

    __slots__ = ("name",)
    kind = "type"

    def __init__(self, name: str) -> None:
        self.name = name

    def identity(self) -> object:
        return self.name


class Optional(Opaque):
    """`Optional(value)` holds a value; `Optional()` is `optional.none()`."""

    __slots__ = ("value",)
    kind = "optional"

    def __init__(self, value: Value = MISSING) -> None:
        self.value = value

    @property
    def present(self) -> bool:
        return self.value is not MISSING

    def identity(self) -> object:
        return (self.value,) if self.present else ()


NONE: Final = Optional()


class Duration(Opaque):
    """A signed span of time that fits 64 bits of nanoseconds."""

    __slots__ = ("nanos",)
    kind = "duration"

    def __init__(self, nanos: int) -> None:
        if not INT_MIN <= nanos <= INT_MAX:
            raise EvalError("duration out of range")
        self.nanos = nanos

    def identity(self) -> object:
        return self.nanos


class Timestamp(Opaque):
    """An instant in the years 1 to 9999. `offset` is the zone it was written in, in seconds."""

    __slots__ = ("nanos", "offset")
    kind = "timestamp"

    def __init__(self, nanos: int, offset: int = 0) -> None:
        if not FIRST_SECOND <= nanos // NANOS_PER_SECOND <= LAST_SECOND:
            raise EvalError("timestamp out of range")
        self.nanos = nanos
        self.offset = offset

    def identity(self) -> object:
        return self.nanos


class CustomEquality:
    """Mixin for a list or mapping that decides `==` itself when it is on the left."""

    __slots__ = ()

    def cel_equals(self, other: Value) -> Value:
        """True, False or an `Unknown`."""
        raise NotImplementedError


class CustomConcat:
    """Mixin for a list that decides `+` itself when it is on the left."""

    __slots__ = ()

    def cel_concat(self, other: Value) -> Value:
        raise NotImplementedError


class MixedKeyMap(Mapping[Value, Value]):
    """A map with both bool and int keys, which a dict would confuse: `True == 1` in Python."""

    def __init__(self, entries: Iterable[tuple[Value, Value]]) -> None:
        self._entries = {(type(key) is bool, key): value for key, value in entries}

    def __getitem__(self, key: Value) -> Value:
        return self._entries[type(key) is bool, key]

    def __iter__(self) -> Iterator[Value]:
        return (key for _, key in self._entries)

    def __len__(self) -> int:
        return len(self._entries)


# Most specific first, since subclasses are classified in this order.
_BASE_KINDS: Final[tuple[tuple[type, str], ...]] = (
    (type(None), "null"),
    (bool, "bool"),
    (UInt, "uint"),
    (int, "int"),
    (float, "double"),
    (str, "string"),
    (bytes, "bytes"),
    (list, "list"),
    (tuple, "list"),
    (Mapping, "map"),
    (datetime, "timestamp"),
    (timedelta, "duration"),
)
_kinds: dict[type, str] = {}

# What `type(x)` calls the kinds whose name in signatures is shorter.
TYPE_NAMES: Final = {
    "null": "null_type",
    "optional": "optional_type",
    "timestamp": "google.protobuf.Timestamp",
    "duration": "google.protobuf.Duration",
}


def kind_of(value: Value) -> str:
    """The name that signatures use for this value's type: `int`, `list`, `net.IP` and so on."""
    cls = type(value)
    if cls not in _kinds:
        kinds = (kind for base, kind in _BASE_KINDS if isinstance(value, base))
        kind = value.kind if isinstance(value, Opaque) else next(kinds, None)
        if kind is None:
            raise EvalError(f"a Python {cls.__name__} is not a CEL value")
        _kinds[cls] = kind
    return _kinds[cls]


def type_of(value: Value) -> Type:
    kind = kind_of(value)
    return Type(TYPE_NAMES.get(kind, kind))


def adopt(value: Value) -> Value:
    """Turn Python's `datetime` (UTC when naive) and `timedelta` into ours."""
    if isinstance(value, datetime):
        aware = value if value.tzinfo else value.replace(tzinfo=UTC)
        return Timestamp((aware - datetime(1970, 1, 1, tzinfo=UTC)) // _MICROSECOND * 1000)
    if isinstance(value, timedelta):
        return Duration(value // _MICROSECOND * 1000)
    return value


def checked_int(number: int) -> int:
    if INT_MIN <= number <= INT_MAX:
        return number
    raise EvalError("integer overflow")


def checked_uint(number: int) -> UInt:
    if 0 <= number <= UINT_MAX:
        return UInt(number)
    raise EvalError("unsigned integer overflow")
