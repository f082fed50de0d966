"""Lists as sets. One known match or miss decides, whatever else is unknown."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain

from ..budget import spend
from ..equality import NUMBER_KINDS, list_contains
from ..functions import Overload
from ..unknowns import Unknown, depends_on
from ..values import CustomEquality, Value, adopt, kind_of

Verdict = bool | Unknown

_DIGEST_COST = 8


def _digest(value: Value) -> Hashable | None:
    """The same for equal values. None when only a comparison can tell what `value` equals."""
    spend(_DIGEST_COST)
    kind = kind_of(value)
    if kind == "unknown" or isinstance(value, CustomEquality):
        return None
    if kind in ("list", "map"):
        parts = [_digest(each) for each in (value.values() if kind == "map" else value)]
        if None in parts:
            return None
        return hash(frozenset(zip(value, parts, strict=True)) if kind == "map" else tuple(parts))
    if kind == "optional":
        return _digest(value.value) if value.present else kind
    return hash(float(value) if kind in NUMBER_KINDS else adopt(value))


class _Members:
    """A list, indexed so that a search takes constant time."""

    def __init__(self, members: Iterable[Value] = ()) -> None:
        self.all: list[Value] = []
        self._by_digest: dict[Hashable | None, list[Value]] = {None: []}
        for member in members:
            self.add(member)

    def add(self, member: Value) -> None:
        self.all.append(member)
        self._by_digest.setdefault(_digest(member), []).append(member)

    def has(self, wanted: Value) -> Verdict:
        digest = _digest(wanted)
        if digest is None:
            return list_contains(self.all, wanted)
        return list_contains(chain(self._by_digest.get(digest, ()), self._by_digest[None]), wanted)


def _decide(verdicts: Iterable[Verdict], decisive: bool) -> Verdict:
    undecided = []
    for verdict in verdicts:
        if verdict is decisive:
            return decisive
        if isinstance(verdict, Unknown):
            undecided.append(verdict)
    return depends_on(*undecided) if undecided else not decisive


def _contains(whole: Sequence[Value], part: Sequence[Value]) -> Verdict:
    return _decide(map(_Members(whole).has, part), False)


def _equivalent(left: Sequence[Value], right: Sequence[Value]) -> Verdict:
    return _decide((_contains(left, right), _contains(right, left)), False)


def _intersects(left: Sequence[Value], right: Sequence[Value]) -> Verdict:
    return _decide(map(_Members(right).has, left), True)


def _distinct(members: Sequence[Value]) -> list[Value]:
    seen = _Members()
    for member in members:
        if not seen.has(member):
            seen.add(member)
    return seen.all


def overloads(kubernetes: bool) -> Iterator[Overload]:
    yield Overload("sets.contains(list(A), list(A)) -> bool", _contains, sees_unknowns=True)
    yield Overload("sets.equivalent(list(A), list(A)) -> bool", _equivalent, sees_unknowns=True)
    yield Overload("sets.intersects(list(A), list(A)) -> bool", _intersects, sees_unknowns=True)
    yield Overload("<list(A)>.distinct() -> list(A)", _distinct)
