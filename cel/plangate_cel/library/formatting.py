"""`'%s'.format([...])`, in the specification's dialect and in the API server's older one."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from ..budget import spend, spend_on_text
from ..errors import EvalError
from ..functions import Overload
from ..values import Timestamp, Value, adopt, kind_of, type_of
from .conversions import decode
from .text import double_text, positional, quoted, utf8, whole_number
from .times import duration_text, timestamp_text

# What a clause is called, the kinds that it takes, and how it writes one with a precision.
Clause = tuple[str, tuple[str, ...], Callable[[Value, int], str]]

_CLAUSE = r"(?s)%(?:%|(?:\.([0-9]*))?(.?))"
_DEFAULT_PRECISION = 6
_VALUE_COST = 15
_INTEGERS = ("int", "uint")
_NUMBERS = (*_INTEGERS, "double")
_PRINTABLE = (*_NUMBERS, "bool", "bytes", "duration", "null", "string", "timestamp", "type")
_NON_FINITE = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+")
_SCALAR_TEXT: dict[str, Callable[[Value], str]] = {
    "bool": lambda truth: str(truth).lower(),
    "bytes": decode,
    "double": double_text,
    "duration": duration_text,
    "int": int.__repr__,
    "null": lambda _: "null",
    "string": str,
    "timestamp": timestamp_text,
    "type": lambda named: str(named.name),
    "uint": int.__repr__,
}


def _scalar(value: Value) -> str:
    kind = kind_of(value)
    if kind not in _SCALAR_TEXT:
        raise EvalError(f"no formatting function for {type_of(value).name}")
    return _SCALAR_TEXT[kind](adopt(value))


def _nested(value: Value, scalar: Callable[[Value], str], colon: str) -> str:
    kind = kind_of(value)
    if kind == "list":
        text = f"[{', '.join(_nested(member, scalar, colon) for member in value)}]"
    elif kind == "map":
        entries = sorted((scalar(key), _nested(v, scalar, colon)) for key, v in value.items())
        text = f"{{{', '.join(map(colon.join, entries))}}}"
    else:
        text = scalar(value)
    spend(_VALUE_COST)
    spend_on_text(len(text))
    return text


def _plain(value: Value) -> str:
    kind = kind_of(value)
    if kind == "double":
        return _NON_FINITE.get(str(value)) or positional(value)
    if kind == "bytes":
        return str(value.decode(errors="replace"))
    return _scalar(Timestamp(adopt(value).nanos) if kind == "timestamp" else value)


def _as_literal(value: Value) -> str:
    """How the API server writes a member of a list or a map."""
    kind = kind_of(value)
    if kind == "double":
        return f"{value:.6f}" if math.isfinite(value) else quoted(double_text(value))
    if kind in ("timestamp", "duration"):
        return f'{kind}("{_scalar(value)}")'
    if kind in ("string", "bytes"):
        return ("b" if kind == "bytes" else "") + quoted(_scalar(value))
    return _scalar(value)


def _server_string(value: Value, precision: int) -> str:
    is_container = kind_of(value) in ("list", "map")
    return _nested(value, _as_literal, ":") if is_container else _scalar(value)


def _hexadecimal(value: Value, precision: int) -> str:
    if isinstance(value, int):
        return f"{value:x}"
    return utf8(value).hex() if isinstance(value, str) else str(value.hex())


def _rounded(style: str) -> Callable[[Value, int], str]:
    return lambda number, digits: _NON_FINITE.get(str(number)) or f"{number:.{digits}{style}}"


def _localized(value: Value, style: str) -> str:
    """The API server prints doubles for American readers, and takes three words as doubles."""
    if isinstance(value, str) and value not in _NON_FINITE.values():
        raise EvalError("error during formatting: expected a double, was given string")
    number = float(value)
    if math.isfinite(number):
        return format(number + 0.0, style)  # adding zero drops the sign of -0.0
    return "NaN" if math.isnan(number) else "∞" if number > 0 else "-∞"


def _server_scientific(value: Value, width: int) -> str:
    """cel-go passes the precision on as a width."""
    mantissa, _, exponent = _localized(value, ".6e").partition("e")
    power = exponent and f"\N{MULTIPLICATION SIGN}10{exponent.translate(_SUPERSCRIPTS)}"
    return (mantissa + power).rjust(width)


_HEX_KINDS = (*_INTEGERS, "string", "bytes")
_ALL_KINDS = (*_PRINTABLE, "list", "map")
_SPECIFICATION: dict[str, Clause] = {
    "s": ("string", _ALL_KINDS, lambda value, _: _nested(value, _plain, ": ")),
    "d": ("decimal", _NUMBERS, lambda number, _: _plain(number)),
    "f": ("fixed-point", _NUMBERS, _rounded("f")),
    "e": ("scientific", _NUMBERS, _rounded("e")),
    "b": ("binary", (*_INTEGERS, "bool"), lambda number, _: f"{number:b}"),
    "o": ("octal", _INTEGERS, lambda number, _: f"{number:o}"),
    "x": ("hex", _HEX_KINDS, _hexadecimal),
    "X": ("hex", _HEX_KINDS, lambda value, _: _hexadecimal(value, 0).upper()),
}
_SERVER: dict[str, Clause] = {
    **_SPECIFICATION,
    "s": ("string", _ALL_KINDS, _server_string),
    "d": ("decimal", _INTEGERS, lambda number, _: _plain(number)),
    "f": ("fixed-point", ("double", "string"), lambda n, digits: _localized(n, f",.{digits}f")),
    "e": ("scientific", ("double", "string"), _server_scientific),
}


def _clause(clauses: Mapping[str, Clause], letter: str, digits: str | None, value: Value) -> str:
    if letter not in clauses:
        problem = f"unrecognized formatting clause {quoted(letter)}" if letter else "it is cut off"
        raise EvalError(f"could not parse formatting clause: {problem}")
    precision = _DEFAULT_PRECISION if digits is None else whole_number(digits, 0, 2**31)
    if precision is None:
        raise EvalError("could not parse formatting clause: invalid precision")
    name, kinds, write = clauses[letter]
    if kind_of(value) not in kinds:
        given = type_of(value).name
        raise EvalError(f"error during formatting: {name} clause cannot be used on {given}")
    spend(precision)
    text = write(value, precision)
    spend_on_text(len(text))
    return text


def _format(clauses: Mapping[str, Clause], template: str, values: Sequence[Value]) -> str:
    used = 0

    def fill(match: re.Match[str]) -> str:
        nonlocal used
        spend(_VALUE_COST)
        if match.group() == "%%":
            return "%"
        if used == len(values):
            raise EvalError(f"index {used} out of range")
        used += 1
        return _clause(clauses, match[2], match[1], values[used - 1])

    return re.sub(_CLAUSE, fill, template)


def overloads(kubernetes: bool) -> Iterator[Overload]:
    clauses = _SERVER if kubernetes else _SPECIFICATION
    yield Overload(
        "<string>.format(list(dyn)) -> string",
        lambda template, values: _format(clauses, template, values),
    )
