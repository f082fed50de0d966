"""Quantities such as `500m` and `1.5Gi`, spelled as the API server hands them to a policy."""

import re
from decimal import Decimal
from math import ceil
from typing import Any

_LONGEST = 100
_DECIMAL = dict(zip(("n", "u", "m", "", *"kMGTPE"), range(-9, 19, 3), strict=True))
_BINARY = ("", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei")
_FORM = re.compile(r"([+-]?)([0-9]*)(?:\.([0-9]*))?([KMGTPE]i|[eE][+-]?[0-9]{1,3}|[numkMGTPE]?)")
_LARGEST_BINARY = 2**63 - 1


def _parts(value: Any) -> re.Match[str] | None:
    if type(value) is float:
        # As kubectl and Pulumi write it: Go turns to an exponent later than Python does.
        value = format(Decimal(repr(value)), "f") if 1e-6 <= abs(value) < 1e-4 else repr(value)
    text = str(value).strip() if type(value) in (str, int) else ""
    return _FORM.fullmatch(text) if 0 < len(text) <= _LONGEST else None


def is_quantity(value: Any) -> bool:
    return _parts(value) is not None


def server_spelling(value: Any, finest: int) -> Any:
    """`2000m` as `2`, rounded up to a multiple of 10 ** `finest`. A non-quantity stays as it is."""
    if (parts := _parts(value)) is None:
        return value
    sign, whole, fraction, suffix = parts.groups("")
    digits = (whole.lstrip("0") or "0") + fraction
    is_binary = suffix.endswith("i")
    if is_binary:
        scale, factor = -len(fraction), 1024 ** _BINARY.index(suffix)
        is_kept = not fraction and int(digits) % 8 and len(digits) + 3 * _BINARY.index(suffix) < 15
    else:
        scale = (_DECIMAL[suffix] if suffix in _DECIMAL else int(suffix[1:])) - len(fraction)
        factor = 1
        is_kept = scale % 3 == 0 and digits[0] != "0" and not digits.endswith("000")
        is_kept = is_kept and len(digits) <= 18 and scale >= finest
    # The server keeps the text if its digits look canonical, even that of `1.500` or `+1`.
    if is_kept:
        return parts[0]
    from fractions import Fraction

    amount = int(digits) * factor * Fraction(10) ** scale
    if not amount:
        return "0"
    sign = sign.strip("+")
    if is_binary:
        amount = min(amount, Fraction(_LARGEST_BINARY))
    units = ceil(amount / Fraction(10) ** finest)
    count, rest = divmod(units, 10**-finest)
    if is_binary and count >= 1024 and not rest:
        count, power = _divided(count, 1024)
        return f"{sign}{count}{_BINARY[power]}"
    count, power = _divided(units, 1000)
    return f"{sign}{count}{_decimal_suffix(finest + 3 * power, is_binary or suffix in _DECIMAL)}"


def _divided(count: int, base: int) -> tuple[int, int]:
    """By the highest power of `base` that divides it, and that power."""
    power = 0
    while count % base == 0:
        count, power = count // base, power + 1
    return count, power


def _decimal_suffix(exponent: int, as_letter: bool) -> str:
    if as_letter or not exponent:
        return next((letter for letter, each in _DECIMAL.items() if each == exponent), "")
    return f"e{exponent}"
