"""IP addresses and ranges as numbers, read as strictly as Go's `netip` reads them."""

from ..values import Opaque
from .text import is_digits

_HEX_DIGITS = frozenset("0123456789abcdefABCDEF")
_GROUPS = 8


class IP(Opaque):
    """`width` is 32 or 128 bits."""

    __slots__ = ("number", "width")
    kind = "net.IP"

    def __init__(self, number: int, width: int) -> None:
        self.number = number
        self.width = width

    def identity(self) -> object:
        return self.number, self.width

    def __str__(self) -> str:
        if self.width == 32:
            return ".".join(map(str, self.number.to_bytes(4)))
        groups = self.number.to_bytes(16).hex(":", 2).split(":")
        text = f":{':'.join(group.lstrip('0') or '0' for group in groups)}:"
        # The first of the longest runs of two or more zero groups is left out.
        for length in range(_GROUPS, 1, -1):
            before, zeros, after = text.partition(":0" * length + ":")
            if zeros:
                return f"{before[1:]}::{after[:-1]}"
        return text[1:-1]


class CIDR(Opaque):
    """A range. Its address keeps the host bits that it was written with."""

    __slots__ = ("address", "length")
    kind = "net.CIDR"

    def __init__(self, address: IP, length: int) -> None:
        self.address = address
        self.length = length

    def identity(self) -> object:
        return self.address.identity(), self.length

    def __str__(self) -> str:
        return f"{self.address}/{self.length}"

    def contains_ip(self, other: IP) -> bool:
        own = self.address
        differing = own.number ^ other.number
        return own.width == other.width and differing >> (own.width - self.length) == 0

    def contains_cidr(self, other: "CIDR") -> bool:
        return self.length <= other.length and self.contains_ip(other.address)

    def masked(self) -> "CIDR":
        width = self.address.width
        host_bits = width - self.length
        return CIDR(IP(self.address.number >> host_bits << host_bits, width), self.length)


def small_number(text: str, most: int) -> int | None:
    """An octet or a prefix length: no sign and no leading zero."""
    if len(text) > 3 or not is_digits(text) or (text[0] == "0" and text != "0"):
        return None
    return number if (number := int(text)) <= most else None


def parse_address(text: str) -> IP | None:
    number = _version_6(text) if ":" in text else _version_4(text)
    return None if number is None else IP(number, 128 if ":" in text else 32)


def _version_4(text: str) -> int | None:
    fields = text.split(".", 4)
    if len(fields) != 4:
        return None
    number = 0
    for field in fields:
        if (octet := small_number(field, 255)) is None:
            return None
        number = number << 8 | octet
    return number


def _version_6(text: str) -> int | None:
    if "." in text:
        head, _, tail = text.rpartition(":")
        if (low := _version_4(tail)) is None:
            return None
        text = f"{head}:{low >> 16:x}:{low & 0xFFFF:x}"
    before, gap, after = text.partition("::")
    first, last = (side.split(":", _GROUPS) if side else [] for side in (before, after))
    omitted = _GROUPS - len(first) - len(last)
    groups = [*first, *["0"] * omitted, *last]
    if omitted < 0 or bool(gap) != bool(omitted):
        return None
    if not all(0 < len(group) <= 4 and _HEX_DIGITS.issuperset(group) for group in groups):
        return None
    return int("".join(group.zfill(4) for group in groups), 16)
