"""The encoders extension."""

import binascii
from collections.abc import Iterator

from ..errors import EvalError
from ..functions import Overload


def _decode(text: str) -> bytes:
    """Line breaks are skipped, and padding is either complete or absent."""
    written = text.replace("\r", "").replace("\n", "")
    digits = written.rstrip("=")
    padded = digits + "=" * (-len(digits) % 4)
    if written not in (digits, padded):
        raise EvalError("base64.decode: incorrect padding")
    return binascii.a2b_base64(padded, strict_mode=True)


def _encode(data: bytes) -> str:
    return binascii.b2a_base64(data, newline=False).decode()


def overloads(kubernetes: bool) -> Iterator[Overload]:
    yield Overload("base64.decode(string) -> bytes", _decode)
    yield Overload("base64.encode(bytes) -> string", _encode)
