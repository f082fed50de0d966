"""Kubernetes' quantities, such as `500m` and `1.5Gi`."""

import re
from collections.abc import Iterator
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, ROUND_UP, Context, Decimal

from ..budget import spend, spend_on_text
from ..errors import EvalError
from ..functions import Overload
from ..values import INT_MAX, INT_MIN, Opaque
from .ranking import ranking_overloads
from .text import whole_number

_EXACT = Context(prec=MAX_PREC, rounding=ROUND_UP, Emin=MIN_EMIN, Emax=MAX_EMAX)
_FORM = re.compile(r"([+-]?)([0-9]*+)(?:\.([0-9]*+))?([eEinumkKMGTP]*+[-+]?[0-9]*+)")
_WRONG_FORM = (
    "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'"
)
_POWERS_OF_TEN = {
    "n": -9, "u": -6, "m": -3, "": 0, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18,
}  # fmt: skip
_POWERS_OF_TWO = {"Ki": 10, "Mi": 20, "Gi": 30, "Ti": 40, "Pi": 50, "Ei": 60}
_NANO = -9
_INT64_DIGITS = 18
_PARSE_COST = 20


class Quantity(Opaque):
    """`amount` is a whole number times ten to the `scale`.

    Kubernetes holds that number in 64 bits when it is sure to fit (`compact`), and otherwise in a
    big decimal. Only a compact quantity with no digit after the point counts as an integer.
    """

    __slots__ = ("amount", "compact", "scale")
    kind = "kubernetes.Quantity"

    def __init__(self, amount: Decimal, scale: int, compact: bool) -> None:
        self.amount = amount
        self.scale = scale
        self.compact = compact

    @property
    def digits(self) -> int:
        return self.amount.adjusted() - self.scale + 1

    def identity(self) -> Decimal:
        spend_on_text(self.digits)
        return self.amount

    def __str__(self) -> str:
        return str(self.amount.normalize(_EXACT))

    def unscaled(self, scale: int) -> Decimal:
        return self.amount.scaleb(-scale, _EXACT)

    def is_integer(self) -> bool:
        return self.compact and self.scale >= 0 and INT_MIN <= self.amount <= INT_MAX


def _power_of_ten(suffix: str) -> int:
    if suffix in _POWERS_OF_TEN:
        return _POWERS_OF_TEN[suffix]
    power = whole_number(suffix[1:], INT_MIN, INT_MAX) if suffix[0] in "eE" else None
    if power is None:
        raise EvalError("unable to parse quantity's suffix")
    return (power + 2**31) % 2**32 - 2**31  # Kubernetes keeps the low 32 bits


def _parse(text: str) -> Quantity:
    spend(_PARSE_COST)
    match = _FORM.fullmatch(text)
    if match is None or not text:
        raise EvalError(_WRONG_FORM)
    sign, whole, fraction, suffix = match.groups("")
    bits = _POWERS_OF_TWO.get(suffix, 0)
    scale = (0 if bits else _power_of_ten(suffix)) - len(fraction)
    digits = (whole.lstrip("0") or "0") + fraction
    amount = _EXACT.multiply(Decimal(f"{sign}{digits}e{scale}"), 2**bits)
    if bits:
        compact = not fraction and len(digits) + bits * 3 // 10 <= 14
    else:
        compact = len(digits) <= _INT64_DIGITS and scale >= _NANO
    if not compact and not whole + fraction:
        raise EvalError("unable to parse numeric part of quantity")
    if compact or not amount:
        return Quantity(amount, scale, compact)
    if bits and amount.copy_abs() > INT_MAX:
        return Quantity(Decimal(INT_MAX).copy_sign(amount), 0, False)
    spend(max(scale, 0))
    return Quantity(_EXACT.quantize(amount, Decimal(f"1e{_NANO}")), _NANO, False)


def _is_quantity(text: str) -> bool:
    try:
        _parse(text)
    except EvalError:
        return False
    return True


def _add(left: Quantity, right: Quantity) -> Quantity:
    compact = left.compact and right.compact
    if compact and not (left.amount and right.amount):
        return right if right.amount else left
    spend(_PARSE_COST + abs(left.scale - right.scale) + (left.digits + right.digits) // 10)
    total = Quantity(_EXACT.add(left.amount, right.amount), min(left.scale, right.scale), compact)
    aligned = (each.unscaled(total.scale) for each in (left, right, total))
    total.compact = compact and all(INT_MIN <= number <= INT_MAX for number in aligned)
    return total


def _subtract(left: Quantity, right: Quantity) -> Quantity:
    return _add(left, Quantity(right.amount.copy_negate(), right.scale, right.compact))


def _whole(number: int) -> Quantity:
    return Quantity(Decimal(number), 0, True)


def _as_integer(quantity: Quantity) -> int:
    if not quantity.is_integer():
        raise EvalError("cannot convert value to integer")
    return int(quantity.amount)


def _as_double(quantity: Quantity) -> float:
    """Rounded in the same steps as in Go, so that `==` on the result agrees."""
    spend_on_text(quantity.digits)
    coarse, fine = divmod(abs(quantity.scale), 32)
    if quantity.scale >= 0:
        factor = float(f"1e{32 * coarse}") * float(f"1e{fine}")
    else:
        factor = float(f"1e-{32 * coarse}") / float(f"1e{fine}")
    return (float(quantity.unscaled(quantity.scale)) + 0.0) * factor


def _sign(quantity: Quantity) -> int:
    return (quantity.amount > 0) - (quantity.amount < 0)


def overloads(kubernetes: bool) -> Iterator[Overload]:
    own = Quantity.kind
    yield Overload(f"quantity(string) -> {own}", _parse)
    yield Overload("isQuantity(string) -> bool", _is_quantity)
    yield Overload(f"sign({own}) -> int", _sign, cheap=True)
    yield Overload(f"<{own}>.isInteger() -> bool", Quantity.is_integer, cheap=True)
    yield Overload(f"<{own}>.asInteger() -> int", _as_integer)
    yield Overload(f"<{own}>.asApproximateFloat() -> double", _as_double)
    yield Overload(f"<{own}>.add({own}) -> {own}", _add)
    yield Overload(f"<{own}>.add(int) -> {own}", lambda left, right: _add(left, _whole(right)))
    yield Overload(f"<{own}>.sub({own}) -> {own}", _subtract)
    yield Overload(f"<{own}>.sub(int) -> {own}", lambda left, right: _subtract(left, _whole(right)))
    yield from ranking_overloads(own)
