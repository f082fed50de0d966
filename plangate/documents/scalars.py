"""Plain YAML scalars as kubectl reads them, which is neither YAML 1.1 nor 1.2."""

import re
from typing import Any


def _spellings(words: str, value: bool | None) -> dict[str, bool | None]:
    return {form: value for word in words.split() for form in (word, word.title(), word.upper())}


WORDS = (
    _spellings("true yes on", True)
    | _spellings("false no off", False)
    | _spellings("null ~", None)
    | {"": None}
)
KUBECTL_WORDS = WORDS | _spellings("y", True) | _spellings("n", False)

_INTEGER = re.compile(r"[-+]?(0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+|(0[0-7]*)|[1-9][0-9]*)")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_NOT_FINITE = re.compile(r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)")
_LONGEST_INTEGER = 70
NUMBER_STARTS = frozenset("0123456789+-.")


def number_or_text(text: str) -> Any:
    """A scalar that starts like a number."""
    digits = text.replace("_", "")
    if len(digits) < _LONGEST_INTEGER and (match := _INTEGER.fullmatch(digits)):
        number = int(digits, 8 if match[2] else 0)
        if -(2**63) <= number < 2**64:
            return number
    if _FLOAT.fullmatch(digits) and abs(float(digits)) != float("inf"):
        return float(digits)
    return float(text.replace(".", "")) if _NOT_FINITE.fullmatch(text) else text


def key_text(key: Any) -> str:
    """A scalar key as it becomes a JSON key: `on` is "true", and `1.0` is "1"."""
    if isinstance(key, bool):
        return str(key).lower()
    return str(key).removesuffix(".0") if isinstance(key, float) else str(key)
