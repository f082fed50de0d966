"""The comparison methods that quantities and versions share."""

from collections.abc import Iterator

from ..functions import Overload
from ..values import Value


def _compare(left: Value, right: Value) -> int:
    first, second = left.identity(), right.identity()
    return int(first > second) - int(first < second)


def ranking_overloads(kind: str) -> Iterator[Overload]:
    """For an opaque kind whose identities are ordered as its values are."""
    yield Overload(f"<{kind}>.compareTo({kind}) -> int", _compare)
    yield Overload(f"<{kind}>.isLessThan({kind}) -> bool", lambda a, b: _compare(a, b) < 0)
    yield Overload(f"<{kind}>.isGreaterThan({kind}) -> bool", lambda a, b: _compare(a, b) > 0)
