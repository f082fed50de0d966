"""The built-in functions: one module a library, each with a table of overloads."""

from ..functions import Overload
from . import core, narrowing, operators

# The names that stand for types in an expression.
TYPES = frozenset({
    "bool", "bytes", "double", "int", "list", "map", "null_type", "optional_type", "string",
    "type", "uint", "google.protobuf.Duration", "google.protobuf.Timestamp", "net.CIDR", "net.IP",
})  # fmt: skip


def overloads_for(profile: str, mixed_arithmetic: bool, narrow_unknowns: bool) -> list[Overload]:
    overloads = [*operators.OVERLOADS, *core.OVERLOADS]
    if mixed_arithmetic:
        overloads += operators.MIXED_ARITHMETIC
    if narrow_unknowns:
        overloads += narrowing.OVERLOADS
    return overloads
