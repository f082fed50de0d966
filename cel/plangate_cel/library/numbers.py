"""The math extension."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence

from ..budget import spend
from ..equality import NUMBER_KINDS
from ..errors import EvalError
from ..functions import Implementation, Overload
from ..values import INT_MAX, UINT_MAX, UInt, Value, checked_int, kind_of

_NUMBERS = ("int", "uint", "double")


def _extreme(name: str, choose: Implementation) -> Iterator[Overload]:
    def of_list(numbers: Sequence[Value]) -> Value:
        spend(len(numbers))
        if not numbers:
            raise EvalError(f"{name}() needs at least one number")
        if others := set(map(kind_of, numbers)) - NUMBER_KINDS:
            raise EvalError(f"no such overload: {name}() needs numbers, not {min(others)}")
        if len(numbers) > 1 and any(map(math.isnan, numbers)):
            raise EvalError("NaN values cannot be ordered")
        return choose(numbers)

    def of_arguments(*numbers: Value) -> Value:
        return of_list(numbers)

    yield Overload(f"{name}(dyn, dyn...) -> dyn", of_arguments)
    for kind in _NUMBERS:
        yield Overload(f"{name}({kind}...) -> {kind}", of_arguments)
        yield Overload(f"{name}(list({kind})) -> {kind}", of_list)


def _half_away_from_zero(number: float) -> int:
    fraction, whole = math.modf(number)
    return int(whole) + int(2 * fraction)


def _rounding(to_integer: Callable[[float], int]) -> Implementation:
    return lambda x: math.copysign(to_integer(x), x) if math.isfinite(x) else x


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)


def _signed(bits: int) -> int:
    bits &= UINT_MAX
    return bits if bits <= INT_MAX else bits - 2**64


def _unsigned(bits: int) -> UInt:
    return UInt(bits & UINT_MAX)


def _shift(move: Callable[[int, int], int]) -> Callable[[int, int], int]:
    """Zeros come in from either side, whatever the sign."""

    def run(bits: int, places: int) -> int:
        if places < 0:
            raise EvalError(f"cannot shift by a negative offset: {places}")
        return move(bits & UINT_MAX, min(places, 64))

    return run


def _wrapped(operation: Callable[..., int], wrap: Callable[[int], int]) -> Implementation:
    return lambda *operands: wrap(operation(*operands))


def overloads(kubernetes: bool) -> Iterator[Overload]:
    yield from _extreme("math.greatest", max)
    yield from _extreme("math.least", min)
    table: dict[str, Implementation] = {
        "ceil(double) -> double": _rounding(math.ceil),
        "floor(double) -> double": _rounding(math.floor),
        "round(double) -> double": _rounding(_half_away_from_zero),
        "trunc(double) -> double": _rounding(math.trunc),
        "isInf(double) -> bool": math.isinf,
        "isNaN(double) -> bool": math.isnan,
        "isFinite(double) -> bool": math.isfinite,
        "abs(int) -> int": lambda number: checked_int(abs(number)),
        "abs(uint) -> uint": lambda number: number,
        "abs(double) -> double": abs,
        "sign(int) -> int": _sign,
        "sign(uint) -> uint": lambda number: UInt(_sign(number)),
        "sign(double) -> double": lambda x: x if math.isnan(x) else float(_sign(x)),
    }
    for kind in _NUMBERS:
        table[f"sqrt({kind}) -> double"] = lambda x: math.nan if x < 0 else math.sqrt(x)
    for kind, wrap in (("int", _signed), ("uint", _unsigned)):
        table[f"bitAnd({kind}, {kind}) -> {kind}"] = _wrapped(operator.and_, wrap)
        table[f"bitOr({kind}, {kind}) -> {kind}"] = _wrapped(operator.or_, wrap)
        table[f"bitXor({kind}, {kind}) -> {kind}"] = _wrapped(operator.xor, wrap)
        table[f"bitNot({kind}) -> {kind}"] = _wrapped(operator.invert, wrap)
        table[f"bitShiftLeft({kind}, int) -> {kind}"] = _wrapped(_shift(operator.lshift), wrap)
        table[f"bitShiftRight({kind}, int) -> {kind}"] = _wrapped(_shift(operator.rshift), wrap)
    for signature, run in table.items():
        yield Overload(f"math.{signature}", run)
