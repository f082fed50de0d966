"""The macros that bind a variable: `all`, `exists`, `map`, `filter` and their relatives."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from .access import Scope, Step
from .budget import spend
from .building import make_list, make_map
from .errors import EvalError
from .logic import absorbed, as_optional, undecided
from .unknowns import PartialList, Unknown, depends_on
from .values import NONE, Optional, Value, kind_of

Members = Iterable[tuple[Value, Value]]

_LOOP_COST = 3
_SET_UP_COST = 15
_PREPAID_COST = 1000


class LoopSteps(NamedTuple):
    macro: str
    range: Step
    slots: tuple[str, ...]  # where the one or two variables live in the scope
    predicate: Step | None
    transform: Step | None
    weight: int  # the cost of one round
    narrow: bool


def _members(loop: LoopSteps, container: Value) -> tuple[Members, list[Unknown]]:
    """(index or key, what the last variable is bound to), and the unknown that hides others."""
    kind = kind_of(container)
    pairs = len(loop.slots) == 2
    if kind == "list":
        return enumerate(container), []
    if kind == "map":
        return container.items() if pairs else ((key, key) for key in container), []
    if isinstance(container, PartialList):
        position = depends_on(container)
        return ((position, member) for member in container.known), [container]
    if kind == "unknown":
        return (), [container]
    raise EvalError(f"no such overload: {loop.macro}() needs a list or a map, not {kind}")


def quantifier_step(loop: LoopSteps, predicate: Step) -> Step:
    """`all` and `exists`, which treat their members as `&&` and `||` treat operands."""
    decisive = loop.macro == "exists"
    neutral = not decisive
    range_step, weight, slot = loop.range, loop.weight, loop.slots[-1]
    # A short list is paid for in advance, which spares a call on every round.
    longest_prepaid = _PREPAID_COST // weight if len(loop.slots) == 1 else -1

    def run(scope: Scope) -> Value:
        members = range_step(scope)
        others: list[Value] = []
        if type(members) is list and len(members) <= longest_prepaid:
            spend(_LOOP_COST + weight * len(members))
        else:
            members = _rounds(loop, scope, members, others)
        for scope[slot] in members:
            try:
                outcome = predicate(scope)
            except EvalError as error:
                outcome = absorbed(error)
            if outcome is neutral:
                continue
            if outcome is decisive:
                return decisive
            if not others or isinstance(outcome, Unknown):
                others.append(outcome)
        return undecided(others, f"{loop.macro}()") if others else neutral

    return run


def _rounds(loop: LoopSteps, scope: Scope, container: Value, gaps: list[Value]) -> Iterator[Value]:
    """Pay for each round, and bind its first variable. Yields the value of the last variable."""
    members, hidden = _members(loop, container)
    gaps.extend(hidden)
    first, weight = loop.slots[0], loop.weight
    spend(_SET_UP_COST)
    for scope[first], member in members:
        spend(weight)
        yield member


def _kept(loop: LoopSteps, scope: Scope, container: Value, gaps: list[Unknown]) -> Members:
    """(key, result) for each member that the predicate keeps. Undecided ones go to `gaps`."""
    members, hidden = _members(loop, container)
    gaps.extend(hidden)
    predicate, transform, weight = loop.predicate, loop.transform, loop.weight
    # With one variable both are the same slot, and the member is stored last.
    first, last = loop.slots[0], loop.slots[-1]
    spend(_SET_UP_COST)
    for key, member in members:
        spend(weight)
        scope[first], scope[last] = key, member
        keep = predicate(scope) if predicate else True
        if keep is True:
            yield key, transform(scope) if transform else member
        elif keep is not False:
            gaps.append(undecided([keep], f"{loop.macro}()"))


Finisher = Callable[[list[tuple[Value, Value]], list[Unknown], bool], Value]


def _as_list(kept: list[tuple[Value, Value]], gaps: list[Unknown], narrow: bool) -> Value:
    return make_list([result for _, result in kept], gaps, narrow)


def _exactly_one(kept: list[tuple[Value, Value]], gaps: list[Unknown], narrow: bool) -> Value:
    if gaps and not (narrow and len(kept) > 1):
        return depends_on(*gaps)
    return len(kept) == 1


def _merged(kept: list[tuple[Value, Value]], gaps: list[Unknown], narrow: bool) -> Value:
    entries = []
    for _, result in kept:
        if isinstance(result, Unknown):
            gaps.append(result)
        elif kind_of(result) == "map":
            spend(len(result))
            entries.extend(result.items())
        else:
            raise EvalError(f"transformMapEntry() needs maps, not {kind_of(result)}")
    return make_map(entries, gaps, narrow)


_FINISHERS: dict[str, Finisher] = {
    "filter": _as_list,
    "map": _as_list,
    "transformList": _as_list,
    "exists_one": _exactly_one,
    "existsOne": _exactly_one,
    "transformMap": make_map,
    "transformMapEntry": _merged,
}


def collecting_step(loop: LoopSteps) -> Step:
    """The macros that visit every member, so that one error fails them."""
    finish, slot = _FINISHERS[loop.macro], loop.slots[0]
    plain_transform = loop.transform if loop.macro == "map" and not loop.predicate else None

    def run(scope: Scope) -> Value:
        container = loop.range(scope)
        if plain_transform and type(container) is list:
            spend(_SET_UP_COST + loop.weight * len(container))
            return make_list([plain_transform(scope) for scope[slot] in container], (), loop.narrow)
        gaps: list[Unknown] = []
        return finish(list(_kept(loop, scope, container, gaps)), gaps, loop.narrow)

    return run


def sort_step(loop: LoopSteps, sort: Callable[[Sequence[Value], Sequence[Value]], Value]) -> Step:
    def run(scope: Scope) -> Value:
        container = loop.range(scope)
        if isinstance(container, Unknown):
            return depends_on(container)
        keyed = _kept(loop, scope, container, [])
        return sort(container, [key for _, key in keyed])

    return run


def optional_step(loop: LoopSteps, transform: Step) -> Step:
    """`optMap` and `optFlatMap`."""

    def run(scope: Scope) -> Value:
        optional = as_optional(loop.range(scope), loop.macro)
        if isinstance(optional, Unknown):
            return optional
        if not optional.present:
            return NONE
        scope[loop.slots[0]] = optional.value
        result = transform(scope)
        if loop.macro == "optFlatMap":
            return as_optional(result, loop.macro)
        may_fail = isinstance(result, Unknown) and result.derived and not loop.narrow
        return result if may_fail else Optional(result)

    return run


def bind_step(slot: str, value: Step, body: Step) -> Step:
    """`cel.bind`. A failed value is an error only where the variable is read."""

    def run(scope: Scope) -> Value:
        try:
            scope[slot] = value(scope)
        except EvalError as error:
            scope[slot] = absorbed(error)
        return body(scope)

    return run
