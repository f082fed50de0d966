"""Making lists and maps from members that may be unknown."""

from collections.abc import Sequence
from typing import NamedTuple

from .access import Scope, Step
from .budget import spend, spend_on_text
from .errors import EvalError
from .logic import as_optional
from .unknowns import PartialList, Unknown, depends_on
from .values import MixedKeyMap, Value, kind_of

_KEY_KINDS = frozenset({"string", "int", "uint", "bool"})
_LIST_COST = 6
_MAP_COST = 15


class EntrySteps(NamedTuple):
    key: Step | None
    value: Step
    optional: bool


def _doubts(members: Sequence[Value], narrow: bool) -> list[Unknown]:
    """A derived unknown may be an error, which fails the whole collection, unless narrowing."""
    return [] if narrow else [m for m in members if isinstance(m, Unknown) and m.derived]


def make_list(members: list[Value], gaps: Sequence[Unknown], narrow: bool) -> Value:
    """`gaps` are the unknowns that decide whether the list has further members."""
    if narrow:
        return PartialList(members, gaps) if gaps else members
    doubts = [*gaps, *_doubts(members, narrow)]
    return depends_on(*doubts) if doubts else members


def make_map(entries: list[tuple[Value, Value]], gaps: Sequence[Unknown], narrow: bool) -> Value:
    doubts = [*gaps, *_doubts([value for _, value in entries], narrow)]
    kinds = {kind_of(key) for key, _ in entries}
    if doubts or "unknown" in kinds:
        return depends_on(*doubts, *(key for key, _ in entries))
    if not kinds <= _KEY_KINDS:
        raise EvalError(f"unsupported key type: {min(kinds - _KEY_KINDS)}")
    spend_on_text(sum(len(key) for key, _ in entries if type(key) is str))
    mixed = "bool" in kinds and ("int" in kinds or "uint" in kinds)
    result = MixedKeyMap(entries) if mixed else dict(entries)
    if len(result) < len(entries):
        raise EvalError("a map has the same key twice")
    return result


def collection_step(entries: Sequence[EntrySteps], is_map: bool, narrow: bool) -> Step:
    cost = (_MAP_COST if is_map else _LIST_COST) + len(entries)

    def run(scope: Scope) -> Value:
        spend(cost)
        members = []
        gaps = []
        for key, value, optional in entries:
            name = key(scope) if key else None
            member = value(scope)
            if optional:
                member = as_optional(member, "an entry marked with ?")
                if isinstance(member, Unknown):
                    gaps.append(member)
                    continue
                if not member.present:
                    # The key is dropped, but not the chance that it fails.
                    gaps.extend(_doubts([name], narrow))
                    continue
                member = member.value
            members.append((name, member) if is_map else member)
        return (make_map if is_map else make_list)(members, gaps, narrow)

    def run_plain_list(scope: Scope) -> Value:
        spend(cost)
        return make_list([entry.value(scope) for entry in entries], (), narrow)

    return run if is_map or any(entry.optional for entry in entries) else run_plain_list
