"""Values as text, spelled as Go spells them, since messages and results must match cel-go's."""

import math

from ..budget import spend

CONTROL_ESCAPES = {ord(c): f"\\{e}" for c, e in zip('\a\b\f\n\r\t\v\\"', 'abfnrtv\\"', strict=True)}
_SHOWN_LENGTH = 200


def utf8(text: str) -> bytes:
    """A lone surrogate, which JSON can carry, becomes U+FFFD."""
    try:
        return text.encode()
    except UnicodeEncodeError:
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()


def quoted(text: str) -> str:
    """In double quotes, with everything unprintable escaped."""
    escaped = text.translate(CONTROL_ESCAPES)
    if not escaped.isprintable():
        spend(len(escaped))
        escaped = "".join(c if c.isprintable() else _numeric_escape(ord(c)) for c in escaped)
    return f'"{escaped}"'


def _numeric_escape(code: int) -> str:
    if code < 0x80:
        return f"\\x{code:02x}"
    return f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:08x}"


def shown(text: str) -> str:
    """Quoted for an error message, and cut when long."""
    return quoted(text if len(text) <= _SHOWN_LENGTH else text[:_SHOWN_LENGTH] + "...")


def _shortest_digits(number: float) -> tuple[str, int]:
    """The fewest digits that identify a finite number, and how many stand before the point."""
    mantissa, _, exponent = repr(abs(number)).partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits = (whole + fraction).lstrip("0")
    point = len(digits) - len(fraction) + int(exponent or 0)
    return (digits.rstrip("0"), point) if digits else ("0", 1)


def positional(number: float) -> str:
    """A finite number with no exponent and no needless digit."""
    digits, point = _shortest_digits(number)
    padded = "0" * (1 - point) + digits.ljust(point, "0")
    whole, fraction = padded[: max(point, 1)], padded[max(point, 1) :]
    return ("-" if math.copysign(1, number) < 0 else "") + f"{whole}.{fraction}".rstrip(".")


def double_text(number: float) -> str:
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "+Inf" if number > 0 else "-Inf"
    digits, point = _shortest_digits(number)
    if -4 < point <= 6:
        return positional(number)
    mantissa = f"{digits[0]}.{digits[1:]}".rstrip(".")
    return f"{'-' if number < 0 else ''}{mantissa}e{point - 1:+03d}"


def is_digits(text: str) -> bool:
    return text.isascii() and text.isdigit()


def whole_number(text: str, least: int, most: int) -> int | None:
    """Decimal digits within a range. A sign is allowed only where the range has negatives."""
    digits = text[1:] if least < 0 and text.startswith(("+", "-")) else text
    significant = digits.lstrip("0") or "0"
    if not is_digits(digits) or len(significant) > len(str(most)):
        return None
    number = -int(significant) if text[0] == "-" else int(significant)
    return number if least <= number <= most else None
