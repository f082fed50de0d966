"""Text that an input holds in base64."""

from binascii import a2b_base64

from plangate_cel import Optional, Overload
from plangate_cel.values import NONE


def _base64_text(encoded: str) -> Optional:
    """Line breaks are skipped, as the providers' decoder skips them."""
    unbroken = encoded.replace("\r", "").replace("\n", "")
    try:
        return Optional(a2b_base64(unbroken, strict_mode=True).decode())
    except ValueError:
        return NONE


OVERLOADS = (Overload("base64Text(string) -> optional(string)", _base64_text),)
