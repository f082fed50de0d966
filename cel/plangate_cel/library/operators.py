"""Arithmetic, concatenation and ordering."""

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from ..budget import spend
from ..errors import EvalError
from ..functions import Implementation, Overload
from ..values import CustomConcat, Duration, Timestamp, Value, checked_int, checked_uint

Binary = Callable[[Any, Any], Any]

ORDERINGS: dict[str, Binary] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def _quotient(dividend: int, divisor: int) -> int:
    """Rounds toward zero, where Python's `//` rounds down."""
    if divisor == 0:
        raise EvalError("division by zero")
    quotient = abs(dividend) // abs(divisor)
    return quotient if (dividend < 0) == (divisor < 0) else -quotient


def _remainder(dividend: int, divisor: int) -> int:
    if divisor == 0:
        raise EvalError("modulus by zero")
    if divisor == -1:
        checked_int(-dividend)
    return dividend - divisor * _quotient(dividend, divisor)


def _divide_doubles(dividend: float, divisor: float) -> float:
    if divisor != 0:
        return dividend / divisor
    if dividend == 0 or math.isnan(dividend):
        return math.nan
    return math.copysign(math.inf, dividend) * math.copysign(1, divisor)


def _concatenate(left: Sequence[Value], right: Sequence[Value]) -> Value:
    spend(len(left) + len(right))
    return left.cel_concat(right) if isinstance(left, CustomConcat) else [*left, *right]


_SHARED: dict[str, Binary] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_ON_INTEGERS: dict[str, Binary] = {**_SHARED, "/": _quotient, "%": _remainder}
_ON_DOUBLES: dict[str, Binary] = {**_SHARED, "/": _divide_doubles}


def _checked(operation: Binary, check: Callable[[int], int]) -> Implementation:
    return lambda left, right: check(operation(left, right))


def _as_doubles(operation: Binary) -> Implementation:
    return lambda left, right: operation(float(left), float(right))


def _by_nanos(operation: Binary) -> Implementation:
    return lambda left, right: operation(left.nanos, right.nanos)


def _binary(
    left: str, symbol: str, right: str, result: str, run: Implementation, cheap: bool = True
) -> Overload:
    return Overload(f"_{symbol}_({left}, {right}) -> {result}", run, True, cheap)


def _arithmetic() -> Iterator[Overload]:
    for symbol, operation in _ON_INTEGERS.items():
        yield _binary("int", symbol, "int", "int", _checked(operation, checked_int))
        yield _binary("uint", symbol, "uint", "uint", _checked(operation, checked_uint))
    for symbol, operation in _ON_DOUBLES.items():
        yield _binary("double", symbol, "double", "double", operation)
    yield Overload("-_(int) -> int", lambda number: checked_int(-number), cheap=True)
    yield Overload("-_(double) -> double", operator.neg, cheap=True)
    for text in ("string", "bytes"):
        yield _binary(text, "+", text, text, operator.add, cheap=False)
    yield _binary("list(A)", "+", "list(A)", "list(A)", _concatenate)


def _shifted(instant: Timestamp, nanos: int) -> Timestamp:
    return Timestamp(instant.nanos + nanos, instant.offset)


_TIME_ARITHMETIC = (
    _binary("duration", "+", "duration", "duration", lambda a, b: Duration(a.nanos + b.nanos)),
    _binary("duration", "-", "duration", "duration", lambda a, b: Duration(a.nanos - b.nanos)),
    _binary("timestamp", "-", "timestamp", "duration", lambda a, b: Duration(a.nanos - b.nanos)),
    _binary("timestamp", "+", "duration", "timestamp", lambda a, b: _shifted(a, b.nanos)),
    _binary("duration", "+", "timestamp", "timestamp", lambda a, b: _shifted(b, a.nanos)),
    _binary("timestamp", "-", "duration", "timestamp", lambda a, b: _shifted(a, -b.nanos)),
    Overload("-_(duration) -> duration", lambda span: Duration(-span.nanos), cheap=True),
)


def _refusing_nan(compare: Binary) -> Binary:
    def run(left: float, right: float) -> Value:
        if math.isnan(left) or math.isnan(right):
            raise EvalError("NaN values cannot be ordered")
        return compare(left, right)

    return run


def _ordering(kubernetes: bool) -> Iterator[Overload]:
    for symbol, compare in ORDERINGS.items():
        on_doubles = _refusing_nan(compare) if kubernetes else compare
        yield _binary("double", symbol, "double", "bool", on_doubles)
        for kind in ("bool", "int", "uint"):
            yield _binary(kind, symbol, kind, "bool", compare)
        for kind in ("string", "bytes"):
            yield _binary(kind, symbol, kind, "bool", compare, cheap=False)
        for kind in ("timestamp", "duration"):
            yield _binary(kind, symbol, kind, "bool", _by_nanos(compare))
        yield _binary("int", symbol, "uint", "bool", compare)
        yield _binary("uint", symbol, "int", "bool", compare)
        for integer in ("int", "uint"):
            yield _binary(integer, symbol, "double", "bool", _as_doubles(on_doubles))
            yield _binary("double", symbol, integer, "bool", _as_doubles(on_doubles))


def overloads(kubernetes: bool) -> Iterable[Overload]:
    return (*_arithmetic(), *_TIME_ARITHMETIC, *_ordering(kubernetes))


def _mixed_sum(members: Sequence[Value]) -> Value:
    from .lists import mixed_sum

    return mixed_sum(members)


MIXED_ARITHMETIC = (
    *(
        _binary(left, symbol, right, "double", _as_doubles(operation))
        for symbol, operation in _ON_DOUBLES.items()
        for left, right in (("int", "double"), ("double", "int"))
    ),
    Overload("<list(double)>.sum() -> double", _mixed_sum),
)
