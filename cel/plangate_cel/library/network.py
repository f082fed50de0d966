"""`ip()` and `cidr()`. The same few addresses recur all over a stack, so parsing is cached."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from ..budget import spend
from ..errors import EvalError
from ..functions import Implementation, Overload
from ..values import Value
from .addresses import CIDR, IP, parse_address, small_number
from .text import shown

_LONGEST = len("ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255/128")
_PARSE_COST = 30
_CACHE_SIZE = 8192


def _unmapped(address: IP, text: str, kubernetes: bool) -> IP:
    """The specification reads `::ffff:c0a8:1` as IPv4, but not its dotted form."""
    if address.number >> 32 != 0xFFFF:
        return address
    if kubernetes or "." in text:
        raise EvalError(f"IPv4-mapped IPv6 address {shown(text)} is not allowed")
    return IP(address.number & 0xFFFFFFFF, 32)


def _parse_ip(text: str, kubernetes: bool) -> IP:
    spend(_PARSE_COST)
    if len(text) <= _LONGEST:
        if address := parse_address(text):
            return _unmapped(address, text, kubernetes)
        if ":" in text and parse_address(text.partition("%")[0]):
            raise EvalError(f"IP address {shown(text)} with zone value is not allowed")
    raise EvalError(f"IP Address {shown(text)} parse error during conversion from string")


def _parse_cidr(text: str, kubernetes: bool) -> CIDR:
    spend(_PARSE_COST)
    head, slash, tail = text[: _LONGEST + 1].partition("/")
    if not slash:
        problem = "has no '/'"
    elif (written := parse_address(head)) is None:
        problem = "does not start with an IP address"
    elif (length := small_number(tail, written.width)) is None:
        problem = "has an invalid prefix length"
    else:
        # A mapped range can become an IPv4 one only if it lies wholly among the mapped addresses.
        address = _unmapped(written, text, kubernetes or length < 96)
        return CIDR(address, length - (written.width - address.width))
    raise EvalError(
        f"network address parse error during conversion from string: {shown(text)} {problem}"
    )


def _accepted_by(parse: Callable[[str], Value]) -> Implementation:
    def accepts(text: str) -> bool:
        try:
            parse(text)
        except EvalError:
            return False
        return True

    return accepts


def _is_loopback(ip: IP) -> bool:
    return ip.number >> 24 == 127 if ip.width == 32 else ip.number == 1


def _is_link_local_unicast(ip: IP) -> bool:
    return ip.number >> 16 == 0xA9FE if ip.width == 32 else ip.number >> 112 & 0xFFC0 == 0xFE80


def _is_link_local_multicast(ip: IP) -> bool:
    return ip.number >> 8 == 0xE00000 if ip.width == 32 else ip.number >> 112 & 0xFF0F == 0xFF02


def _is_global_unicast(ip: IP) -> bool:
    """Private ranges count as global."""
    if ip.width == 32:
        to_many = ip.number >> 28 == 0xE or ip.number == 0xFFFFFFFF
    else:
        to_many = ip.number >> 120 == 0xFF
    return not (to_many or ip.number == 0 or _is_loopback(ip) or _is_link_local_unicast(ip))


def overloads(kubernetes: bool) -> Iterator[Overload]:
    ip = lru_cache(_CACHE_SIZE)(lambda text: _parse_ip(text, kubernetes))
    cidr = lru_cache(_CACHE_SIZE)(lambda text: _parse_cidr(text, kubernetes))
    constant_time: dict[str, Implementation] = {
        "ip(string) -> net.IP": ip,
        "isIP(string) -> bool": _accepted_by(ip),
        "<net.IP>.family() -> int": lambda address: 4 if address.width == 32 else 6,
        "<net.IP>.isUnspecified() -> bool": lambda address: address.number == 0,
        "<net.IP>.isLoopback() -> bool": _is_loopback,
        "<net.IP>.isLinkLocalUnicast() -> bool": _is_link_local_unicast,
        "<net.IP>.isLinkLocalMulticast() -> bool": _is_link_local_multicast,
        "<net.IP>.isGlobalUnicast() -> bool": _is_global_unicast,
        "cidr(string) -> net.CIDR": cidr,
        "isCIDR(string) -> bool": _accepted_by(cidr),
        "<net.CIDR>.containsIP(net.IP) -> bool": CIDR.contains_ip,
        "<net.CIDR>.containsIP(string) -> bool": lambda own, text: own.contains_ip(ip(text)),
        "<net.CIDR>.containsCIDR(net.CIDR) -> bool": CIDR.contains_cidr,
        "<net.CIDR>.containsCIDR(string) -> bool": lambda own, text: own.contains_cidr(cidr(text)),
        "<net.CIDR>.ip() -> net.IP": lambda own: own.address,
        "<net.CIDR>.masked() -> net.CIDR": CIDR.masked,
        "<net.CIDR>.prefixLength() -> int": lambda own: own.length,
    }
    for signature, run in constant_time.items():
        yield Overload(signature, run, cheap=True)
    yield Overload("ip.isCanonical(string) -> bool", lambda text: str(ip(text)) == text)
    yield Overload("string(net.IP) -> string", str)
    yield Overload("string(net.CIDR) -> string", str)
