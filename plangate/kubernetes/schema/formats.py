"""The string formats that the server enforces, each as loosely as it does."""

import base64
import re
from collections.abc import Callable
from functools import partial

from plangate_cel import Duration, EvalError, Timestamp
from plangate_cel.library.addresses import parse_address
from plangate_cel.library.named_formats import fits, is_base64, is_date, is_datetime
from plangate_cel.library.text import utf8, whole_number
from plangate_cel.library.times import parse_duration, parse_timestamp
from plangate_cel.values import INT_MAX, INT_MIN, NANOS_PER_SECOND

_HEX = "[0-9a-fA-F]"
_HOST_CHARACTER = r"[0-9\pS\pL]"
_HOST_LABEL = rf"{_HOST_CHARACTER}([-0-9\pS\pL]*{_HOST_CHARACTER})?"
_COLOUR = r"\s*(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\s*"
_CARD = (
    r"4\d{12}(\d{3})?|5[1-5]\d{14}|6(011|5\d\d)\d{12}|3[47]\d{13}|3(0[0-5]|[68]\d)\d{11}"
    r"|(2131|1800|35\d{3})\d{11}"
)

_ATOM = r'[^\x00-\x20\x7f()<>\[\]:;@\\,".]+'
_DOT_ATOM = rf"{_ATOM}(\.{_ATOM})*"
_QUOTED = r'"([^\x00-\x08\x0a-\x1f\x7f"\\]|\\[^\x00-\x08\x0a-\x1f\x7f])'
_GAP = r"[ \t]*"
_COMMENTS = rf"({_GAP}\(([^()\\]|\\.|\([^()]*\))*\))*{_GAP}"
_ADDRESS = rf'{_GAP}({_DOT_ATOM}|{_QUOTED}+")@{_GAP}({_DOT_ATOM}|\[[0-9a-fA-F:.]+\])'
_PHRASE = rf'({_GAP}({_ATOM}|\.|{_QUOTED}*"))+{_COMMENTS}'
_MAILBOX = rf"({_ADDRESS}|({_PHRASE})?{_GAP}<{_ADDRESS}>){_COMMENTS}"
_EMAIL = rf"{_MAILBOX}|{_PHRASE}:{_MAILBOX};{_COMMENTS}"

# A unit is one of the short names, or starts with the long one.
_UNITS = (
    (("ns",), "nano", 1),
    (("us", "\N{MICRO SIGN}s"), "micro", 10**3),
    (("ms",), "milli", 10**6),
    (("s",), "sec", NANOS_PER_SECOND),
    (("m",), "min", 60 * NANOS_PER_SECOND),
    (("h", "hr"), "hour", 3600 * NANOS_PER_SECOND),
    (("d",), "day", 86_400 * NANOS_PER_SECOND),
    (("w", "wk"), "week", 604_800 * NANOS_PER_SECOND),
)


def read_duration(text: str) -> Duration:
    """Go's form, or else whatever numbers with units can be found, as in `P1D` and `2 weeks`."""
    try:
        return parse_duration(text)
    except EvalError:
        spans = []
    for digits, word in re.findall(r"(?a)(?<!\d)(\d++)\s*+([A-Za-z\xb5]+)", text):
        if (count := whole_number(digits, 0, INT_MAX)) is None:
            raise EvalError("not a duration")
        unit = word.lower()
        spans += [
            count * size for names, stem, size in _UNITS if unit in names or unit.startswith(stem)
        ]
    if not spans:
        raise EvalError("not a duration")
    return Duration((sum(spans) - INT_MIN) % 2**64 + INT_MIN)


def read_date(text: str) -> Timestamp:
    return parse_timestamp(f"{text}T00:00:00Z")


def read_bytes(text: str) -> bytes:
    """The format wants the standard alphabet and rules get the URL one, so `+` and `/` fail."""
    if "+" in text or "/" in text or not is_base64(text):
        raise EvalError("illegal base64 data")
    return base64.b64decode(text)


def _reads(reader: Callable[[str], object], text: str) -> bool:
    try:
        reader(text)
    except EvalError:
        return False
    return True


def _is_uri(text: str) -> bool:
    from plangate_cel.library.urls import request_fault

    return request_fault(text) is None


def _is_hostname(text: str) -> bool:
    labels = utf8(text).split(b".")
    if len(b".".join(labels)) > 255 or max(map(len, labels)) > 63:
        return False
    # Without a dot, only the second character may be a dash.
    return fits(text, rf"{_HOST_CHARACTER}-?{_HOST_CHARACTER}*|({_HOST_LABEL}\.)+\pL\pL+")


def _sloppy_width(text: str) -> int | None:
    """32 or 128 for an IP address, whose numbers may have leading zeros."""
    address = parse_address(re.sub("(?<![0-9a-fA-F])0+(?=[0-9a-fA-F])", "", text))
    return address.width if address else None


def _is_cidr(text: str) -> bool:
    address, _, length = text.partition("/")
    width = _sloppy_width(address)
    return width is not None and whole_number(length, 0, width) is not None


def _is_mac(text: str) -> bool:
    pairs = "|".join(f"{_HEX}{{2}}({mark}{_HEX}{{2}})+" for mark in ":-")
    digits = len(text) - sum(map(text.count, ":-."))
    return digits in (12, 16, 40) and fits(text, rf"{pairs}|{_HEX}{{4}}(\.{_HEX}{{4}})+")


def _uuid(version: str, variant: str) -> Callable[[str], bool]:
    groups = (f"{_HEX}{{8}}", f"{_HEX}{{4}}", f"{version}{_HEX}{{3}}", f"{variant}{_HEX}{{3}}")
    return partial(fits, pattern="-?".join((*groups, f"{_HEX}{{12}}")))


def _is_isbn10(text: str) -> bool:
    digits = re.sub(r"[-\t\n\f\r ]", "", text)
    weighted = (place * "0123456789X".index(digit) for place, digit in enumerate(digits, 1))
    return fits(digits, r"\d{9}[\dX]") and sum(weighted) % 11 == 0


def _is_isbn13(text: str) -> bool:
    digits = re.sub(r"[-\t\n\f\r ]", "", text)
    return fits(digits, r"\d{13}") and sum(map(int, digits + digits[1::2] * 2)) % 10 == 0


def _is_card_number(text: str) -> bool:
    digits = re.sub("[^0-9]", "", text)
    doubled = "".join(str(int(digit) * 2) for digit in digits[-2::-2])
    return fits(digits, _CARD) and sum(map(int, digits[::-2] + doubled)) % 10 == 0


# By name without dashes. `password` takes anything, yet counts as a format in the check of types.
FORMATS: dict[str, Callable[[str], object]] = {
    "bsonobjectid": partial(fits, pattern=f"{_HEX}{{24}}"),
    "byte": is_base64,
    "cidr": _is_cidr,
    "creditcard": _is_card_number,
    "date": is_date,
    "datetime": is_datetime,
    "duration": partial(_reads, read_duration),
    "email": partial(fits, pattern=_EMAIL),
    "hexcolor": partial(fits, pattern=f"#?({_HEX}{{3}}){{1,2}}"),
    "hostname": _is_hostname,
    "ipv4": lambda text: "." in text and _sloppy_width(text),
    "ipv6": lambda text: ":" in text and parse_address(text),
    "isbn": lambda text: _is_isbn10(text) or _is_isbn13(text),
    "isbn10": _is_isbn10,
    "isbn13": _is_isbn13,
    "mac": _is_mac,
    "password": lambda text: True,
    "rgbcolor": partial(fits, pattern=rf"rgb\({_COLOUR},{_COLOUR},{_COLOUR}\)"),
    "ssn": partial(fits, pattern=r"\d{3}[- ]\d\d[- ]\d{4}"),
    "uri": _is_uri,
    "uuid": _uuid(_HEX, _HEX),
    "uuid3": _uuid("3", _HEX),
    "uuid4": _uuid("4", "[89abAB]"),
    "uuid5": _uuid("5", "[89abAB]"),
}

# The formats that a rule sees as something other than a string.
READERS: dict[str, Callable[[str], object]] = {
    "byte": read_bytes,
    "date": read_date,
    "date-time": lambda text: parse_timestamp(text) if text else Timestamp(0),
    "duration": read_duration,
}
