"""`int()`, `string()` and the other conversions between scalars."""

import math
import re
from collections.abc import Iterator

from ..errors import EvalError
from ..functions import Overload
from ..values import INT_MAX, INT_MIN, UINT_MAX, UInt, Value, checked_int, checked_uint
from .text import double_text, utf8, whole_number

_BOOLS = {
    **dict.fromkeys(("1", "t", "T", "true", "TRUE", "True"), True),
    **dict.fromkeys(("0", "f", "F", "false", "FALSE", "False"), False),
}
_HEX_DIGITS = "[0-9a-f](?:_?[0-9a-f])*+"
_HEX_DOUBLE = (
    rf"[+-]?0x(?:_?{_HEX_DIGITS}(?:\.(?:{_HEX_DIGITS})?)?|\.{_HEX_DIGITS})p[+-]?\d(?:_?\d)*+"
)


def not_convertible(target: str) -> EvalError:
    return EvalError(f"type conversion error from 'string' to '{target}'")


def _parse_integer(text: str, least: int, most: int, target: str) -> int:
    number = whole_number(text, least, most)
    if number is None:
        raise not_convertible(target)
    return number


def _parse_double(text: str) -> float:
    """Python's `float` also takes blanks, other scripts' digits, `-nan` and overflow."""
    lowered = text.lower()
    if not text.isascii() or text != text.strip() or lowered in ("+nan", "-nan"):
        raise not_convertible("double")
    is_hex = "x" in lowered and re.fullmatch(_HEX_DOUBLE, lowered)
    try:
        number = float.fromhex(lowered.replace("_", "")) if is_hex else float(text)
    except (ValueError, OverflowError):
        raise not_convertible("double") from None
    if math.isinf(number) and "inf" not in lowered:
        raise not_convertible("double")
    return number


def _parse_bool(text: str) -> bool:
    if text not in _BOOLS:
        raise not_convertible("bool")
    return _BOOLS[text]


def _double_to_int(number: float) -> int:
    if not -(2.0**63) < number < 2.0**63:
        raise EvalError("integer overflow")
    return int(number)


def _double_to_uint(number: float) -> UInt:
    if not 0 <= number < 2.0**64:
        raise EvalError("unsigned integer overflow")
    return UInt(number)


def decode(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise EvalError("invalid UTF-8 in bytes, cannot convert to string") from None


def _same(value: Value) -> Value:
    return value


def overloads(kubernetes: bool) -> Iterator[Overload]:
    for kind in ("bool", "bytes", "double", "int", "string", "uint"):
        yield Overload(f"{kind}({kind}) -> {kind}", _same, cheap=True)
    for integer in ("int", "uint"):
        yield Overload(f"double({integer}) -> double", float)
        yield Overload(f"string({integer}) -> string", int.__repr__)
    yield Overload("int(uint) -> int", lambda number: checked_int(int(number)), cheap=True)
    yield Overload("int(double) -> int", _double_to_int, cheap=True)
    yield Overload("int(string) -> int", lambda text: _parse_integer(text, INT_MIN, INT_MAX, "int"))
    yield Overload("uint(int) -> uint", checked_uint, cheap=True)
    yield Overload("uint(double) -> uint", _double_to_uint, cheap=True)
    yield Overload("uint(string) -> uint", lambda t: UInt(_parse_integer(t, 0, UINT_MAX, "uint")))
    yield Overload("double(string) -> double", _parse_double)
    yield Overload("bool(string) -> bool", _parse_bool)
    yield Overload("bytes(string) -> bytes", utf8)
    yield Overload("string(bool) -> string", lambda truth: str(truth).lower(), cheap=True)
    yield Overload("string(double) -> string", double_text)
    yield Overload("string(bytes) -> string", decode)
