"""The lists extension and Kubernetes' list library."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from ..budget import spend, spend_on_text
from ..equality import NUMBER_KINDS, equals
from ..errors import EvalError
from ..functions import Implementation, Overload
from ..values import Duration, UntypedZero, Value, adopt, checked_int, checked_uint, kind_of

_ORDERED_KINDS = ("bool", "bytes", "double", "duration", "int", "string", "timestamp", "uint")
_ADDITIONS: dict[str, Implementation] = {
    "int": lambda total, member: checked_int(total + member),
    "uint": lambda total, member: checked_uint(total + member),
    "double": lambda total, member: total + member,
    "duration": lambda total, member: Duration(total.nanos + member.nanos),
}
_MEMBER_COST = 3


def _kinds(members: Sequence[Value]) -> set[str]:
    spend(len(members))
    return set(map(kind_of, members))


def _sort_keys(members: Sequence[Value], mixed_numbers: bool = True) -> Sequence[Value]:
    """What Python can order in place of `members`."""
    kinds = _kinds(members)
    if not kinds.issubset(_ORDERED_KINDS):
        raise EvalError("list elements must be comparable")
    if len(kinds) > 1 and not (mixed_numbers and kinds <= NUMBER_KINDS):
        raise EvalError("list elements must have the same type")
    if kinds <= {"string", "bytes"}:
        spend_on_text(sum(map(len, members)))
    elif kinds <= {"timestamp", "duration"}:
        return [adopt(member).nanos for member in members]
    return members


def _is_sorted(members: Sequence[Value]) -> bool:
    return not any(left > right for left, right in pairwise(_sort_keys(members)))


def _extreme(choose: Callable[..., int]) -> Implementation:
    def run(members: Sequence[Value]) -> Value:
        if not members:
            raise EvalError(f"{choose.__name__} called on empty list")
        return members[choose(range(len(members)), key=_sort_keys(members).__getitem__)]

    return run


def _sort_by_keys(members: Sequence[Value], keys: Sequence[Value]) -> list[Value]:
    spend(len(keys) * len(keys).bit_length() // 2)
    order = sorted(range(len(keys)), key=_sort_keys(keys, mixed_numbers=False).__getitem__)
    return [members[position] for position in order]


def _sum(members: Sequence[Value]) -> Value:
    if not members:
        return UntypedZero()
    kinds = _kinds(members)
    if len(kinds) > 1 or not kinds <= _ADDITIONS.keys():
        raise EvalError(f"no such overload: sum() of {' and '.join(sorted(kinds))}")
    spend(len(members) * _MEMBER_COST)
    add = _ADDITIONS[kinds.pop()]
    total, *rest = map(adopt, members)
    for member in rest:
        total = add(total, member)
    return total


def mixed_sum(members: Sequence[Value]) -> Value:
    """`sum` where arithmetic may mix ints and doubles."""
    mixed = _kinds(members) == {"int", "double"}
    return _sum(list(map(float, members)) if mixed else members)


def _search(order: Callable[[range], Iterable[int]]) -> Implementation:
    def run(members: Sequence[Value], wanted: Value) -> int:
        spend(len(members) * _MEMBER_COST)
        positions = order(range(len(members)))
        return next((at for at in positions if equals(members[at], wanted)), -1)

    return run


def _slice(members: Sequence[Value], start: int, end: int) -> list[Value]:
    if start < 0 or end < 0:
        problem = "negative indexes not supported"
    elif start > end:
        problem = "start index must be less than or equal to end index"
    elif end > len(members):
        problem = f"list is length {len(members)}"
    else:
        return list(members[start:end])
    raise EvalError(f"cannot slice({start}, {end}), {problem}")


def _flatten(members: Sequence[Value], depth: int = 1) -> list[Value]:
    if depth < 0:
        raise EvalError("level must be non-negative")
    spend(len(members) * _MEMBER_COST)
    flat = []
    for member in members:
        if depth and kind_of(member) == "list":
            inner = _flatten(member, depth - 1)
            spend(len(inner) // 10)
            flat.extend(inner)
        else:
            flat.append(member)
    return flat


def _range(count: int) -> list[int]:
    spend(max(count, 0) * _MEMBER_COST)
    return list(range(count))


def _sort(members: Sequence[Value]) -> list[Value]:
    return _sort_by_keys(members, members)


def overloads(kubernetes: bool) -> Iterator[Overload]:
    for kind in _ORDERED_KINDS:
        yield Overload(f"<list({kind})>.isSorted() -> bool", _is_sorted)
        yield Overload(f"<list({kind})>.min() -> {kind}", _extreme(min))
        yield Overload(f"<list({kind})>.max() -> {kind}", _extreme(max))
        yield Overload(f"<list({kind})>.sort() -> list({kind})", _sort)
        yield Overload(f"@sortByKeys(list(A), list({kind})) -> list(A)", _sort_by_keys)
    for kind in _ADDITIONS:
        yield Overload(f"<list({kind})>.sum() -> {kind}", _sum)
    yield Overload("<list(A)>.indexOf(A) -> int", _search(iter))
    yield Overload("<list(A)>.lastIndexOf(A) -> int", _search(reversed))
    yield Overload("<list(A)>.slice(int, int) -> list(A)", _slice, sees_unknowns=True)
    yield Overload("<list(A)>.reverse() -> list(A)", lambda m: list(m)[::-1], sees_unknowns=True)
    yield Overload("<list(list(A))>.flatten() -> list(A)", _flatten)
    yield Overload("<list(dyn)>.flatten(int) -> list(dyn)", _flatten)
    yield Overload("lists.range(int) -> list(int)", _range)
