"""Kubernetes' library of semantic versions."""

import re
from collections.abc import Iterator

from ..budget import spend, spend_on_text
from ..errors import EvalError
from ..functions import Overload
from ..values import INT_MAX, UINT_MAX, Opaque
from .ranking import ranking_overloads
from .text import is_digits, shown, whole_number

_IDENTIFIER = re.compile("[0-9A-Za-z-]+")
_PARSE_COST = 30
_IDENTIFIER_COST = 10


class Semver(Opaque):
    """Build metadata plays no part in equality or order."""

    __slots__ = ("numbers", "prerelease", "text")
    kind = "kubernetes.Semver"

    def __init__(self, text: str) -> None:
        spend(_PARSE_COST + text.count(".") * _IDENTIFIER_COST)
        parts = text.split(".", 2)
        if len(parts) < 3:
            raise EvalError(
                "No Major.Minor.Patch elements found" if text else "Version string empty"
            )
        rest, plus, build = parts[2].partition("+")
        parts[2], dash, prerelease = rest.partition("-")
        self.text = text
        self.numbers = tuple(map(_number, parts))
        self.prerelease = tuple(map(_rank, _identifiers(prerelease))) if dash else ()
        if plus:
            _identifiers(build)

    def identity(self) -> object:
        spend_on_text(len(self.text))
        return self.numbers, not self.prerelease, self.prerelease

    def __str__(self) -> str:
        return self.text

    def number(self, position: int) -> int:
        """Past the greatest int it wraps around, as on the API server."""
        number = self.numbers[position]
        return number if number <= INT_MAX else number - 2**64


def _number(text: str) -> int:
    number = whole_number(text, 0, UINT_MAX)
    if number is None or str(number) != text:
        raise EvalError(f"invalid number {shown(text)} in a version")
    return number


def _identifiers(text: str) -> list[str]:
    identifiers = text.split(".")
    if not all(map(_IDENTIFIER.fullmatch, identifiers)):
        raise EvalError(f"invalid pre-release or build {shown(text)} in a version")
    return identifiers


def _rank(identifier: str) -> tuple[bool, int | str]:
    """Numbers come before words."""
    return (False, _number(identifier)) if is_digits(identifier) else (True, identifier)


def _normalized(text: str) -> str:
    """Without a `v` or leading zeros, and with a missing minor or patch number filled in."""
    parts = text.removeprefix("v").split(".", 2)
    if len(parts) < 3 and ("+" in parts[-1] or "-" in parts[-1]):
        raise EvalError("short version cannot contain PreRelease/Build meta data")
    return ".".join([*map(_without_leading_zeros, parts), "0", "0"][:3])


def _without_leading_zeros(part: str) -> str:
    trimmed = part.lstrip("0")
    return part if len(part) < 2 else trimmed if is_digits(trimmed[:1]) else f"0{trimmed}"


def _parse(text: str, normalize: bool = False) -> Semver:
    return Semver(_normalized(text) if normalize else text)


def _is_semver(text: str, normalize: bool = False) -> bool:
    try:
        _parse(text, normalize)
    except EvalError:
        return False
    return True


def overloads(kubernetes: bool) -> Iterator[Overload]:
    own = Semver.kind
    for parameters in ("string", "string, bool"):
        yield Overload(f"semver({parameters}) -> {own}", _parse)
        yield Overload(f"isSemver({parameters}) -> bool", _is_semver)
    yield Overload(f"<{own}>.major() -> int", lambda version: version.number(0), cheap=True)
    yield Overload(f"<{own}>.minor() -> int", lambda version: version.number(1), cheap=True)
    yield Overload(f"<{own}>.patch() -> int", lambda version: version.number(2), cheap=True)
    yield from ranking_overloads(own)
