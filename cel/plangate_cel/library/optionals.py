"""The functions on optionals. `or`, `orValue` and the `opt` macros belong to the compiler."""

from collections.abc import Iterator, Sequence

from ..errors import EvalError
from ..functions import Implementation, Overload
from ..unknowns import Unknown, depends_on
from ..values import FIRST_SECOND, NANOS_PER_SECOND, NONE, Opaque, Optional, Value, kind_of


def _is_zero(value: Value) -> bool:
    kind = kind_of(value)
    if kind in ("duration", "timestamp"):
        return bool(value.nanos == (0 if kind == "duration" else FIRST_SECOND * NANOS_PER_SECOND))
    return not isinstance(value, Opaque) and not value


def _value(optional: Optional) -> Value:
    if not optional.present:
        raise EvalError("optional.none() dereference")
    return optional.value


def _unwrap(members: Sequence[Value]) -> Value:
    if any(isinstance(member, Unknown) for member in members):
        return depends_on(*members)
    for member in members:
        if not isinstance(member, Optional):
            raise EvalError(f"no such overload: cannot unwrap {kind_of(member)}")
    return [member.value for member in members if member.present]


def overloads(kubernetes: bool) -> Iterator[Overload]:
    constant_time: dict[str, Implementation] = {
        "optional.of(A) -> optional(A)": Optional,
        "optional.none() -> optional(A)": lambda: NONE,
        "optional.ofNonZeroValue(A) -> optional(A)": lambda v: NONE if _is_zero(v) else Optional(v),
        "<optional(A)>.hasValue() -> bool": lambda optional: optional.present,
        "<optional(A)>.value() -> A": _value,
        "<list(A)>.first() -> optional(A)": lambda each: Optional(each[0]) if each else NONE,
        "<list(A)>.last() -> optional(A)": lambda each: Optional(each[-1]) if each else NONE,
    }
    for signature, run in constant_time.items():
        yield Overload(signature, run, sees_unknowns=True, cheap=True)
    yield Overload("optional.unwrap(list(optional(A))) -> list(A)", _unwrap, sees_unknowns=True)
    yield Overload("<list(optional(A))>.unwrapOpt() -> list(A)", _unwrap, sees_unknowns=True)
